/** The production roles, with their start, stop and management port. */
@NullMarked
package io.grantline.ops.server;

import org.jspecify.annotations.NullMarked;
