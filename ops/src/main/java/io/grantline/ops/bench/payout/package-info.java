/** The paths that pay every player. */
@NullMarked
package io.grantline.ops.bench.payout;

import org.jspecify.annotations.NullMarked;
