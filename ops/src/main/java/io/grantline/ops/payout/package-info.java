/** The commands that run, watch and take back payouts, through the HTTP API. */
@NullMarked
package io.grantline.ops.payout;

import org.jspecify.annotations.NullMarked;
