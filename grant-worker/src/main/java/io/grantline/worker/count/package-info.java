/** Counts what batches do, and adds the counts up. */
@NullMarked
package io.grantline.worker.count;

import org.jspecify.annotations.NullMarked;
