package io.grantline.system.fault.promise;

import io.grantline.system.fault.trial.Answer;
import io.grantline.system.fault.trial.Dossier;
import io.grantline.system.fault.trial.Exchange;
import java.util.stream.Stream;

/** Promise 5: nobody reads or changes another player's data, though all players use the same keys. */
public final class NobodyTrespasses implements Promise {
    @Override
    public void check(Dossier player, Expectations expect) {
        Stream.concat(player.requests().values().stream(), player.ledger().stream())
                .forEach(document ->
                        expect.equal(document.path("playerId").asText(), player.playerId(), "the owner", document));
        for (Exchange exchange : player.exchanges()) {
            for (Answer answer : exchange.finals()) {
                if (exchange.operation().equals(Exchange.PEEK)) {
                    expect.equal(
                            answer.status(),
                            exchange.key().startsWith("/v1/players/") ? 401 : 404,
                            "the status",
                            exchange);
                } else if (answer.status() == 200) {
                    expect.equal(answer.json().path("playerId").asText(), player.playerId(), "the owner", exchange);
                }
            }
            if (exchange.foreign()) {
                player.codesOf(exchange)
                        .forEach(code ->
                                expect.that(code.endsWith("-not-found"), "another's id not to be found", exchange));
            }
        }
    }
}
