package io.grantline.worker.payout;

import io.grantline.shared.payout.Chunk;
import io.grantline.shared.payout.Payout;
import io.grantline.shared.payout.PayoutRow;
import io.grantline.worker.lease.BackOff;
import java.util.ArrayList;
import java.util.List;

/**
 * A worker's hold on one chunk. A later lease raises the fence, which voids this one.
 *
 * @param savedFence the fence of the last lease that committed anything
 */
record ChunkLease(Payout payout, Chunk chunk, int fence, int savedFence, int failures) {
    /** Divides the rows into those that share a commit: usually all of them. A player's rows stay together. */
    List<List<PayoutRow>> parts(List<PayoutRow> rows) {
        int rowsInPart = BackOff.shrink(rows.size(), fence - savedFence - 1);
        List<List<PayoutRow>> parts = new ArrayList<>();
        for (int start = 0; start < rows.size(); ) {
            int end = Math.min(rows.size(), start + rowsInPart);
            while (end < rows.size()
                    && rows.get(end).playerId().equals(rows.get(end - 1).playerId())) {
                end++;
            }
            parts.add(rows.subList(start, end));
            start = end;
        }
        return parts;
    }
}
