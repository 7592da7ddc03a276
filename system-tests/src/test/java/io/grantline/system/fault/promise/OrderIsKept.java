package io.grantline.system.fault.promise;

import io.grantline.system.fault.trial.Dossier;
import io.grantline.system.fault.trial.Exchange;
import io.grantline.system.fault.trial.ParkingLog;
import java.util.List;
import java.util.stream.IntStream;

/** A player's request that was acknowledged before another was sent is applied first, unless it was parked. */
public record OrderIsKept(ParkingLog parked) implements Promise {
    @Override
    public void check(Dossier player, Expectations expect) {
        List<Exchange> applied = IntStream.rangeClosed(1, player.ledger().size())
                .filter(number -> !parked.holds(player.playerId(), number))
                .mapToObj(number -> player.ledger().get(number - 1))
                .flatMap(entry -> player.causeOf(entry).stream())
                .toList();
        long lastSentNanos = Long.MIN_VALUE;
        for (Exchange exchange : applied) {
            expect.that(exchange.acknowledgedNanos() >= lastSentNanos, "no later request to overtake", exchange);
            lastSentNanos = Math.max(lastSentNanos, exchange.sentNanos());
        }
    }
}
