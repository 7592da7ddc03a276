package io.grantline.system.fault.promise;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fault.trial.Dossier;
import io.grantline.system.fault.trial.Exchange;
import java.util.Set;

/** Promise 1: an acknowledged request is never lost, and reaches a final state once faults stop. */
public final class NothingIsLost implements Promise {
    @Override
    public void check(Dossier player, Expectations expect) {
        Set<String> paidEvents = player.ledger().stream()
                .map(entry -> entry.path("eventId").asText())
                .collect(toSet());
        for (Exchange exchange : player.exchanges()) {
            if (exchange.operation().equals(Exchange.CAMPAIGN)) {
                expect.that(paidEvents.contains(exchange.key()), "the event to be paid", exchange);
            }
            for (String requestId : exchange.requestIds()) {
                expect.that(player.requests().containsKey(requestId), "the request to be stored", exchange);
            }
        }
        for (JsonNode request : player.requests().values()) {
            expect.that(!request.path("state").asText().equals("PENDING"), "a final state", request);
            expect.that(request.at("/error/status").asInt() < 500, "no fault to fail a request", request);
        }
    }
}
