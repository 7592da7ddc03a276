/** The worker: it leases pending requests and applies them. */
@NullMarked
package io.grantline.worker;

import org.jspecify.annotations.NullMarked;
