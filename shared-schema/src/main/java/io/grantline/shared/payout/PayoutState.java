package io.grantline.shared.payout;

/** Where a payout stands. Workers act on it only while it is {@code RUNNING} or {@code REVOKING}. */
public enum PayoutState {
    READY,
    RUNNING,
    PAUSED,
    CANCELLED,
    COMPLETED,
    REVOKING,
    REVOKED;

    /** This state, or the one that follows it once no row is left to work on. */
    public PayoutState settled(PayoutProgress progress) {
        if (this == RUNNING && progress.count(PayoutRow.PENDING) == 0) {
            return COMPLETED;
        }
        return this == REVOKING && progress.count(PayoutRow.GRANTED) == 0 ? REVOKED : this;
    }
}
