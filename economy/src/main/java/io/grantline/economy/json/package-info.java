/** Strict reading of what callers send, and the one way JSON is written. */
@NullMarked
package io.grantline.economy.json;

import org.jspecify.annotations.NullMarked;
