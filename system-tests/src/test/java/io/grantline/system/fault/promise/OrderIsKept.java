package io.grantline.system.fault.promise;

import io.grantline.system.fault.trial.Dossier;
import io.grantline.system.fault.trial.Exchange;
import java.util.List;

/** A player's request that was acknowledged before another was sent is applied first. */
public final class OrderIsKept implements Promise {
    @Override
    public void check(Dossier player, Expectations expect) {
        List<Exchange> applied = player.ledger().stream()
                .flatMap(entry -> player.causeOf(entry).stream())
                .toList();
        long lastSentNanos = Long.MIN_VALUE;
        for (Exchange exchange : applied) {
            expect.that(exchange.acknowledgedNanos() >= lastSentNanos, "no later request to overtake", exchange);
            lastSentNanos = Math.max(lastSentNanos, exchange.sentNanos());
        }
    }
}
