package io.grantline.worker.lease;

import io.grantline.shared.request.RequestRef;

/**
 * A worker's hold on one player's pending requests, recorded on the oldest of them.
 *
 * @param fence the number that this lease raised; a later lease raises it again, which voids this one
 * @param failures how often the oldest request has broken a worker, alone
 */
public record Lease(RequestRef oldest, int fence, int failures) {
    /** Whether an earlier lease on this request came to nothing. */
    public boolean isRepeat() {
        return fence > 1;
    }

    public String playerId() {
        return oldest.playerId();
    }
}
