/** What intake and worker share. */
@NullMarked
package io.grantline.shared;

import org.jspecify.annotations.NullMarked;
