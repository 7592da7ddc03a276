/** A game's events, and which campaigns they match. */
@NullMarked
package io.grantline.economy.event;

import org.jspecify.annotations.NullMarked;
