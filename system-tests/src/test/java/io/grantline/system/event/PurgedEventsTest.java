package io.grantline.system.event;

import static io.grantline.system.event.Campaigns.CATALOG;
import static io.grantline.system.event.Campaigns.apply;
import static io.grantline.system.event.Campaigns.step;
import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Event;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Reply;
import java.sql.SQLException;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PurgedEventsTest {
    private static final Instant START = Instant.parse("2040-01-01T00:00:00Z");

    @RegisterExtension
    static final Deployment game = new Deployment().catalog(CATALOG);

    private final Player player = game.newPlayer();

    @BeforeEach
    void startAfresh() {
        game.sql().run("UPDATE event_horizon SET purged_through = '0001-01-01'");
        game.clock().set(START);
    }

    @Test
    void anIntakeThatWouldKeepRequestsLongerStillRefusesAPurgedEvent() {
        Event old = step(player).with("time", START.toString());
        Event early = step(player).with("time", START.plusSeconds(240).toString());
        apply(game, old, early);

        game.clock().set(START.plus(Deployment.RETENTION).plusSeconds(60));
        await().untilAsserted(() ->
                assertThat(player.list("requests").findValuesAsText("eventId")).containsExactly(early.id()));
        game.clock().set(START);

        assertThat(old.post(game.api()).send().refused(400, "invalid-request")).contains("purged");
        assertThat(apply(game, early)).isZero();
        assertThat(player.balances()).isEqualTo(json("{coin: 2}"));
    }

    @Test
    void aPurgeThatCommitsAfterTheScreeningStopsTheInsert() throws SQLException {
        Event event = step(player).with("time", START.toString());
        apply(game, event);

        CompletableFuture<Reply> repeat;
        try (var purge = game.sql().connect();
                var statement = purge.createStatement()) {
            purge.setAutoCommit(false);
            statement.execute(
                    "DELETE FROM requests; DELETE FROM outcomes; UPDATE event_horizon SET purged_through = '2040-01-01T00:00:00Z'");
            repeat = event.post(game.api()).sendAsync();
            await().until(() -> game.sql().number("SELECT count(*) FROM pg_locks WHERE NOT granted") > 0);
            purge.commit();
        }

        repeat.join().refused(503, "unavailable");
        event.post(game.api()).send().refused(400, "invalid-request");
        assertThat(player.list("requests")).isEmpty();
        assertThat(player.balances()).isEqualTo(json("{coin: 1}"));
    }
}
