/** What a game's assets and rewards are, and which changes to them are safe. */
@NullMarked
package io.grantline.economy.catalog;

import org.jspecify.annotations.NullMarked;
