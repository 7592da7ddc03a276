package io.grantline.economy.operation;

import io.grantline.economy.json.Json;
import java.util.Locale;

/** The kinds of {@link Operation}, under the names that the API and the database use. */
public enum Kind {
    CLAIM(Claim.class),
    ADJUST(Adjust.class),
    SPLIT(Split.class),
    MERGE(Merge.class),
    MOVE(Move.class),
    COLLECT(Collect.class),
    REVOKE(Revoke.class),
    CAMPAIGN(CampaignMatch.class),
    PAYOUT(PayoutGrant.class);

    private final Class<? extends Operation> type;
    private final String text = name().toLowerCase(Locale.ROOT);

    Kind(Class<? extends Operation> type) {
        this.type = type;
    }

    public static Kind of(String text) {
        return valueOf(text.toUpperCase(Locale.ROOT));
    }

    public String text() {
        return text;
    }

    /** Reads an operation back from its stored {@code input}. */
    public Operation read(String input) {
        return Json.read(input, type);
    }
}
