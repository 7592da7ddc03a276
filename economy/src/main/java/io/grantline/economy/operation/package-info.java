/** The rules: one file for each thing that can be asked, as a pure function of a player's state. */
@NullMarked
package io.grantline.economy.operation;

import org.jspecify.annotations.NullMarked;
