package io.grantline.economy.account;

import io.grantline.economy.Id;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One change to one player. Its id's number is its place in that player's ledger, from 1. */
public record Transaction(
        Id id,
        Effect effect,
        @Nullable Tally tally,
        @Nullable Revocation revocation) implements Decision {

    /** The transaction that a revocation takes back, and what it could not take. */
    public record Revocation(Id revoked, Map<String, Long> shortfall) {}
}
