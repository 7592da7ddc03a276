/** The one way that holdings change: lock, load, decide in memory, write. */
@NullMarked
package io.grantline.worker.ledger;

import org.jspecify.annotations.NullMarked;
