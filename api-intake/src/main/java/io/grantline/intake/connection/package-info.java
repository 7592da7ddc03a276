/** Bounds the memory and the time that callers can take up with their connections. */
@NullMarked
package io.grantline.intake.connection;

import org.jspecify.annotations.NullMarked;
