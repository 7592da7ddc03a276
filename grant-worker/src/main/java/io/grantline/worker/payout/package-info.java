/** Paying payouts, and taking them back, chunk by chunk. */
@NullMarked
package io.grantline.worker.payout;

import org.jspecify.annotations.NullMarked;
