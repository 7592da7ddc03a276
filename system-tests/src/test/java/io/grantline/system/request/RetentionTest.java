package io.grantline.system.request;

import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Reply;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RetentionTest {
    @RegisterExtension
    static final Deployment game = new Deployment();

    @Test
    void aKeyIsNewAgainAfterTheRetentionWhileLimitsAndTheLedgerStay() {
        Instant start = Instant.parse("2040-01-01T00:00:00Z");
        game.clock().set(start);
        Player player = game.newPlayer();
        Call tip = player.claim("tip");
        Call welcome = player.claim("welcome");
        Reply first = tip.send().expect(200);
        welcome.send().succeeded();

        game.clock().set(start.plus(Deployment.RETENTION).minusSeconds(1));
        game.restart();
        assertThat(tip.via(game.api()).send().text()).isEqualTo(first.text());

        game.clock().set(start.plus(Deployment.RETENTION).plusSeconds(1));
        game.restart();
        Player later = game.api().player(player.id());
        await().untilAsserted(() -> assertThat(later.list("requests")).isEmpty());

        later.get("requests/" + first.requestId()).send().refused(404, "not-found");
        assertThat(tip.via(game.api()).send().expect(200).requestId()).isNotEqualTo(first.requestId());
        welcome.via(game.api()).send().failed(409, "already-claimed");
        assertThat(later.list("transactions")).hasSize(3);
        assertThat(later.balances()).isEqualTo(json("{coin: 502}"));
    }
}
