/** Checks a database's invariants while the service runs. */
@NullMarked
package io.grantline.ops.audit;

import org.jspecify.annotations.NullMarked;
