/** The request protocol: keys, the group commit, waiting and replay. */
@NullMarked
package io.grantline.intake.request;

import org.jspecify.annotations.NullMarked;
