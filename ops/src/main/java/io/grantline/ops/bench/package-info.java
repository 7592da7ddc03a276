/** The benchmark command: its paths, and its report. */
@NullMarked
package io.grantline.ops.bench;

import org.jspecify.annotations.NullMarked;
