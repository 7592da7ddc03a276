package io.grantline.ops.bench;

import java.util.Locale;

/** What can be measured, in the order in which it runs. */
enum BenchPath {
    BASELINE,
    CLAIMS,
    LONE,
    UPLOAD,
    PAYOUT,
    EXPORT,
    REVOKE,
    PAYOUT_ITEM,
    PAYOUT_LIVE,
    EVENTS,
    UNMATCHED;

    boolean makesClaims() {
        return this == CLAIMS || this == LONE || this == PAYOUT_LIVE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
