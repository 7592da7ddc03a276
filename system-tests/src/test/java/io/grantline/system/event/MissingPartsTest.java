package io.grantline.system.event;

import static io.grantline.system.event.Campaigns.CATALOG;
import static io.grantline.system.event.Campaigns.awaitConsumedAndApplied;
import static io.grantline.system.event.Campaigns.step;
import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Topics;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MissingPartsTest {
    @RegisterExtension
    static final Deployment game = new Deployment().catalog(CATALOG);

    private final Topics topics = new Topics(game.kafka());

    @Test
    void eventsWaitForTheFirstCatalog() {
        game.restart(() -> game.sql().run("DELETE FROM catalogs"));
        Player player = game.newPlayer();
        topics.awaitConsumers(game.sql(), 1);
        topics.publish(List.of(step(player)));
        await().during(Duration.ofSeconds(1))
                .until(() -> game.meters()
                                .get("grantline.events")
                                .tag("result", "unmatched")
                                .counter()
                                .count()
                        == 0);

        assertThat(step(player).post(game.api()).send().refused(503, "unavailable"))
                .contains("no catalog");

        game.api().admin().putCatalog(CATALOG).send().ok();

        awaitConsumedAndApplied(game);
        assertThat(player.balances()).isEqualTo(json("{coin: 1}"));
    }

    @Test
    void deletedTopicsAreMadeAgain() throws Exception {
        Player player = game.newPlayer();
        topics.awaitConsumers(game.sql(), 1);
        player.give("{coin: 1}");
        Outcomes.relayed(game.sql(), topics);
        topics.delete(List.of(
                game.kafka().eventsTopicName(), game.kafka().outcomesTopic().name()));

        player.give("{coin: 1}");
        topics.publish(List.of(step(player)));

        await().untilAsserted(() -> assertThat(player.balances()).isEqualTo(json("{coin: 3}")));
        assertThat(Outcomes.relayed(game.sql(), topics)).hasSize(2);
    }
}
