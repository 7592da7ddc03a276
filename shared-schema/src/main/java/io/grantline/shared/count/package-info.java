/** Counts of what the deployment has done, kept as it goes so that no reader has to scan the ledger. */
@NullMarked
package io.grantline.shared.count;

import org.jspecify.annotations.NullMarked;
