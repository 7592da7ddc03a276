/** Signing tokens for players and staff. */
@NullMarked
package io.grantline.ops.token;

import org.jspecify.annotations.NullMarked;
