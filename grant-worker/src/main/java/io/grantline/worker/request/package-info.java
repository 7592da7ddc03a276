/** Applying leased requests, and storing their outcomes. */
@NullMarked
package io.grantline.worker.request;

import org.jspecify.annotations.NullMarked;
