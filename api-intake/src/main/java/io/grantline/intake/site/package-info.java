/** The pages that intake serves: the console and the API reference. */
@NullMarked
package io.grantline.intake.site;

import org.jspecify.annotations.NullMarked;
