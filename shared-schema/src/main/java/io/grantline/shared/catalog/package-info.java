/** The stored versions of the catalog. */
@NullMarked
package io.grantline.shared.catalog;

import org.jspecify.annotations.NullMarked;
