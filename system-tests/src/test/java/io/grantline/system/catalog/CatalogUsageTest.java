package io.grantline.system.catalog;

import static io.grantline.system.fixture.Json.each;
import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Api;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Tokens;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CatalogUsageTest {
    private static final String CATALOG = """
            currencies: {coin: {}}
            rewards:
              rare: {gives: {coin: 5}, claimable: true, supply: 10}
              chest: {gives: {coin: 1}, limit: none}
            campaigns:
              hunt: {event: kill, count: 2, reward: chest}
            """;

    @RegisterExtension
    static final Deployment game = new Deployment().catalog(CATALOG);

    @Test
    void grantsAreCountedAcrossClaimsPayoutsAndCampaigns() {
        Api admin = game.api().admin();
        Player player = game.newPlayer();
        player.revoke(player.claim("rare").send().succeeded(), "reopen").send().succeeded();
        String payout = admin.post("/v1/payouts?reward=rare")
                .body("text/csv", "p1\np2")
                .send()
                .header("Location")
                .orElseThrow();
        admin.post(payout + "/start").send().ok();
        for (int i = 0; i < 3; i++) {
            admin.post("/v1/events")
                    .body(json(
                            "{specversion: '1.0', source: 'game', type: 'kill', id: '%d', subject: 'p1', time: '%s'}",
                            i, Instant.now()))
                    .send()
                    .expect(202);
        }

        await().untilAsserted(() -> {
            assertThat(read("catalog/campaigns").required("items"))
                    .isEqualTo(json("[{campaign: 'hunt', matches: 3, grants: 1}]"));
            assertThat(read("catalog/rewards").required("items")).isEqualTo(json("""
                    [{rewardId: 'rare', grants: 3, revocations: 1, supplyLeft: 8},
                     {rewardId: 'chest', grants: 1, revocations: 0, supplyLeft: null}]"""));
        });
        assertThat(read("overview").at("/total/payoutTransactions").asInt()).isEqualTo(2);
        String next = read("catalog/rewards?limit=1").required("next").asText();
        assertThat(each(read("catalog/rewards?after=" + next).required("items"), "rewardId"))
                .containsExactly("chest");
    }

    @Test
    void everyVersionIsKeptWithWhoAppliedIt() {
        String designer = Tokens.sign(Tokens.claims("designer").claim("scope", "admin"), Tokens.STAFF_SECRET);
        game.api()
                .withToken(designer)
                .putCatalog(CATALOG + "containers: {bag: {slots: 1}}")
                .send()
                .ok();

        assertThat(each(read("catalog/versions").required("items"), "actor")).containsExactly("designer", Tokens.ACTOR);
        assertThat(read("catalog/versions/2")).isEqualTo(read("catalog"));
        assertThat(read("catalog/versions/1").required("catalog").has("containers"))
                .isFalse();
        for (String version : List.of("0", "3", "x", "99999999999")) {
            game.api().admin().get("/v1/catalog/versions/" + version).send().refused(404, "not-found");
        }
    }

    private static JsonNode read(String route) {
        return game.api().staff("read").get("/v1/" + route).send().ok();
    }
}
