package io.grantline.intake.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.grantline.intake.auth.Scope;
import org.jspecify.annotations.Nullable;

/** Whom a call is about, and who holds its staff token. At least one is known. */
record Caller(
        @Nullable String playerId,
        @Nullable String actor,
        @Nullable Scope scope) {
    /**
     * Whose share of the threads and the memory the call uses. A game server has one share for each player, so that one
     * player can't use up the others' through it. No player id holds a space.
     */
    String key() {
        return actor == null ? requireNonNull(playerId) : requireNonNullElse(playerId, "") + " " + actor;
    }
}
