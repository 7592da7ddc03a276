/** Settings, read from flags, variables and secret files. */
@NullMarked
package io.grantline.ops.settings;

import org.jspecify.annotations.NullMarked;
