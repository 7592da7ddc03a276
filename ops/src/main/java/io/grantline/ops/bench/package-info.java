/** The benchmarks, and the rig that they run on. */
@NullMarked
package io.grantline.ops.bench;

import org.jspecify.annotations.NullMarked;
