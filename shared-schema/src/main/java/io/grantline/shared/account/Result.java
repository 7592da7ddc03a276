package io.grantline.shared.account;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonRawValue;
import org.jspecify.annotations.Nullable;

/** The {@code result} of a request that made a transaction. Replays depend on every release writing it the same. */
public record Result(
        String transactionId,
        @Nullable String rewardId,
        @JsonRawValue String changes,
        @JsonRawValue String balances,
        @JsonRawValue String stacks,
        @JsonRawValue String removedStackIds,
        @JsonRawValue String inbox,
        @Nullable String revokes,
        @JsonRawValue @Nullable String shortfall) {

    public static Result of(LedgerEntry entry) {
        return new Result(
                entry.transactionId(),
                entry.rewardId(),
                entry.changes(),
                entry.balances(),
                requireNonNullElse(entry.stacks(), "[]"),
                requireNonNullElse(entry.removedStackIds(), "[]"),
                requireNonNullElse(entry.inbox(), "{}"),
                entry.idOf(entry.revokes()),
                entry.shortfall());
    }
}
