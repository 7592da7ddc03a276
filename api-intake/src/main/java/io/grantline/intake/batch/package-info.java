/** Serving many callers with one trip to the database. */
@NullMarked
package io.grantline.intake.batch;

import org.jspecify.annotations.NullMarked;
