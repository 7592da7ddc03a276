package io.grantline.economy.account;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One change to one player. Its number is its place in that player's ledger, from 1. */
public record Transaction(
        long number,
        Effect effect,
        @Nullable Tally tally,
        @Nullable Revocation revocation) implements Decision {

    /** The number of the transaction that a revocation takes back, and what it could not take. */
    public record Revocation(long number, Map<String, Long> shortfall) {}
}
