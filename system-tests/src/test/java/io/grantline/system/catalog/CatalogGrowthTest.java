package io.grantline.system.catalog;

import static io.grantline.system.fixture.Json.each;
import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Crowd;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Stack;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CatalogGrowthTest {
    @RegisterExtension
    static final Deployment game = new Deployment();

    @Test
    void raisedLimitsApplyToWhatPlayersAlreadyHold() {
        Player player = game.newPlayer();
        player.give("{gem: 99, potion: 100}");
        player.claim("only-one").send().succeeded();

        game.api()
                .admin()
                .putCatalog(Deployment.CATALOG
                        .replace("{max: 100}", "{max: 200}")
                        .replace("{slots: 4}", "{slots: 5}")
                        .replace("maxStack: 10,", "maxStack: 20,")
                        .replace("supply: 1}", "supply: 2}"))
                .send()
                .ok();

        player.collect("potion").send().succeeded();
        assertThat(player.give("{gem: 100}").path("balances")).isEqualTo(json("{gem: 200}"));
        assertThat(each(player.inventory().path("stacks"), "maxStack")).containsOnly("20");
        assertThat(player.stacks()).extracting(Stack::quantity).hasSize(5).containsOnly(20L);
        assertThat(Crowd.outcomes(Crowd.send(2, i -> game.newPlayer().claim("only-one"))))
                .isEqualTo(Map.of("SUCCEEDED", 1L, "sold-out", 1L));
    }
}
