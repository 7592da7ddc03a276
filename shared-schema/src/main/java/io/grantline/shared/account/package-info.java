/** Loading players' state, and the form in which transactions are stored. */
@NullMarked
package io.grantline.shared.account;

import org.jspecify.annotations.NullMarked;
