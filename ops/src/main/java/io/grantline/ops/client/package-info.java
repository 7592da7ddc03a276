/** Commands that call the HTTP API. */
@NullMarked
package io.grantline.ops.client;

import org.jspecify.annotations.NullMarked;
