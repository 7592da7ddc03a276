/** Uploading payouts, steering them, and reading their rows. */
@NullMarked
package io.grantline.intake.payout;

import org.jspecify.annotations.NullMarked;
