/** Finding pending requests, and the right to apply them. */
@NullMarked
package io.grantline.worker.lease;

import org.jspecify.annotations.NullMarked;
