/** Requests as they are stored, and the messages about them. */
@NullMarked
package io.grantline.shared.request;

import org.jspecify.annotations.NullMarked;
