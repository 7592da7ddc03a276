/** Reads of what a player holds, has had and can claim. */
@NullMarked
package io.grantline.intake.player;

import org.jspecify.annotations.NullMarked;
