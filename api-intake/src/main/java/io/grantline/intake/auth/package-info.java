/** Who is calling, and what they may do. */
@NullMarked
package io.grantline.intake.auth;

import org.jspecify.annotations.NullMarked;
