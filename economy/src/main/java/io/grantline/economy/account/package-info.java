/** What a player holds, and the transactions that change it. */
@NullMarked
package io.grantline.economy.account;

import org.jspecify.annotations.NullMarked;
