/** The HTTP server, and what every route shares. */
@NullMarked
package io.grantline.intake.http;

import org.jspecify.annotations.NullMarked;
