/** Connections, transactions and migrations. */
@NullMarked
package io.grantline.shared.db;

import org.jspecify.annotations.NullMarked;
