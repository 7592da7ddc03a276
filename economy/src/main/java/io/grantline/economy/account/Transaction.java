package io.grantline.economy.account;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.grantline.economy.json.Json;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One change to one player. Its number is its place in that player's ledger, from 1. */
public record Transaction(
        String transactionId,
        long number,
        Effect effect,
        @Nullable Tally tally,
        @Nullable Reversal reversal) implements Decision {

    /** The transaction that a revocation takes back, and what it could not take. */
    public record Reversal(String transactionId, long number, Map<String, Long> shortfall) {}

    /** The {@code result} of the request that made this transaction. */
    public String resultJson() {
        return Json.write(new Result(
                transactionId,
                tally == null ? null : tally.rewardId(),
                effect,
                reversal == null ? null : reversal.transactionId(),
                reversal == null ? null : reversal.shortfall()));
    }

    record Result(
            String transactionId,
            @Nullable String rewardId,
            @JsonUnwrapped Effect effect,
            @Nullable String revokes,
            @Nullable Map<String, Long> shortfall) {}
}
