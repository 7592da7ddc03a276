package io.grantline.economy.catalog;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The time from one reset of a limit up to, and not including, the next. */
public record Period(Instant from, Instant until) {
    public static final Period EVER =
            new Period(Instant.parse("0001-01-01T00:00:00Z"), Instant.parse("9999-12-31T00:00:00Z"));

    public boolean contains(Instant at) {
        return !at.isBefore(from) && at.isBefore(until);
    }

    /** When the limit resets, or null if it never does. */
    public @Nullable Instant resetsAt() {
        return equals(EVER) ? null : until;
    }
}
