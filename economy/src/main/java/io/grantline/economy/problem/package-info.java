/** Why something was refused, as values with stable codes. */
@NullMarked
package io.grantline.economy.problem;

import org.jspecify.annotations.NullMarked;
