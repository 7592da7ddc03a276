/** Makes HTTP calls as cheaply as it can, and times them. */
@NullMarked
package io.grantline.ops.bench.load;

import org.jspecify.annotations.NullMarked;
