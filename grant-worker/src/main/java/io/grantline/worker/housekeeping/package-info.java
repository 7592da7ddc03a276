/** Keeping tables small over the years. */
@NullMarked
package io.grantline.worker.housekeeping;

import org.jspecify.annotations.NullMarked;
