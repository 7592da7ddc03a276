/** Recent figures for the whole deployment. */
@NullMarked
package io.grantline.intake.overview;

import org.jspecify.annotations.NullMarked;
