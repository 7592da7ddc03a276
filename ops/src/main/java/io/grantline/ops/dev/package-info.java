/** The whole service in one process, and how other commands find it. */
@NullMarked
package io.grantline.ops.dev;

import org.jspecify.annotations.NullMarked;
