/** Payouts as they are stored. */
@NullMarked
package io.grantline.shared.payout;

import org.jspecify.annotations.NullMarked;
