/** The entry point of the grantline command. */
@NullMarked
package io.grantline.ops;

import org.jspecify.annotations.NullMarked;
