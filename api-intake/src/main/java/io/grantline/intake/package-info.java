/** The intake: it checks and stores requests, and answers callers. */
@NullMarked
package io.grantline.intake;

import org.jspecify.annotations.NullMarked;
