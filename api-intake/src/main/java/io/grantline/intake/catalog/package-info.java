/** Reading and replacing the catalog. */
@NullMarked
package io.grantline.intake.catalog;

import org.jspecify.annotations.NullMarked;
