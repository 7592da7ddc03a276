/** The work that is set aside for breaking workers. */
@NullMarked
package io.grantline.intake.parked;

import org.jspecify.annotations.NullMarked;
