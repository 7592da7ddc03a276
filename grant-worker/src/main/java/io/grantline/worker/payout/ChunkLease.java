package io.grantline.worker.payout;

import io.grantline.shared.payout.Chunk;
import io.grantline.shared.payout.Payout;

/** A worker's hold on one chunk. A later lease raises the fence, which voids this one. */
record ChunkLease(Payout payout, Chunk chunk, int fence, int failures) {}
