package io.grantline.worker.payout;

/** Rolls back a chunk's commit because its lease passed to another worker, or its payout changed state. */
final class Overtaken extends RuntimeException {
    Overtaken() {
        super(null, null, false, false);
    }
}
