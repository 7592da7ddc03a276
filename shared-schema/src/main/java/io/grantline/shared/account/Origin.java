package io.grantline.shared.account;

import io.grantline.economy.operation.Kind;
import org.jspecify.annotations.Nullable;

/** What a transaction was made for, and who asked. An id of 0 means none. */
public record Origin(
        Kind operation,
        long requestId,
        long payoutId,
        @Nullable String actor,
        @Nullable String reason,
        @Nullable String campaign,
        @Nullable String eventId) {
    public static final int MAX_REASON_LENGTH = 500;

    /** For what no event caused. */
    public Origin(Kind operation, long requestId, long payoutId, @Nullable String actor, @Nullable String reason) {
        this(operation, requestId, payoutId, actor, reason, null, null);
    }

    public static Origin ofPayout(Kind operation, long payoutId) {
        return new Origin(operation, 0, payoutId, null, null);
    }
}
