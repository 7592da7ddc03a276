/** Words that every module shares. */
@NullMarked
package io.grantline.economy;

import org.jspecify.annotations.NullMarked;
