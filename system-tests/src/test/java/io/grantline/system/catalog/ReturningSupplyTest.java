package io.grantline.system.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Api;
import io.grantline.system.fixture.Crowd;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Invariants;
import io.grantline.system.fixture.OpenTransaction;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Reply;
import io.grantline.system.fixture.SchemaOne;
import io.grantline.system.payout.Payout;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A reward loses its supply and is given one again. The audit, after each test, holds the count against the ledger. */
class ReturningSupplyTest {
    private static final String ASSETS = "currencies: {coin: {}}\n";

    @RegisterExtension
    static final Deployment game = new Deployment().workers(2).catalog(ASSETS);

    private final Api admin = game.api().admin();

    @Test
    void everyGrantInBetweenCountsAndAReopenedOneDoesNot() {
        Player player = game.newPlayer();
        publish("chest", "supply: 1");
        JsonNode first = player.claim("chest").send().succeeded();

        publish("chest", "");
        Crowd.send(3, i -> player.claim("chest")).forEach(Reply::succeeded);
        player.revoke(first, "reopen").send().succeeded();
        assertThat(supplyLeft().isNull()).isTrue();

        publish("chest", "supply: 4");
        player.claim("chest").send().succeeded();
        player.claim("chest").send().failed(409, "sold-out");
    }

    @Test
    void aClaimAcceptedWithoutTheSupplyIsHeldToItOnceItIsBack() {
        Player player = game.newPlayer();
        publish("crate", "supply: 5");
        publish("crate", "");

        List<Reply> accepted = game.withoutWorkers(() -> {
            List<Reply> replies = Crowd.send(3, i -> player.claim("crate").noWait());
            publish("crate", "supply: 2");
            return replies;
        });

        assertThat(accepted)
                .extracting(reply -> player.finished(reply).required("state").asText())
                .containsExactlyInAnyOrder("SUCCEEDED", "SUCCEEDED", "FAILED");
    }

    @Test
    void theCountIsExactWhileClaimsAndAPayoutRunThroughTheEdits() {
        publish("box", "supply: 100000");
        String[] listed = IntStream.range(0, 6_000).mapToObj(n -> "listed-" + n).toArray(String[]::new);
        Payout payout = Payout.started(game.api(), "box", listed);
        var claims = CompletableFuture.supplyAsync(
                () -> Crowd.send(300, i -> game.newPlayer().claim("box")));

        do {
            publish("box", "");
            publish("box", "supply: 100000");
        } while (!claims.isDone());

        claims.join().forEach(Reply::succeeded);
        payout.reach("COMPLETED");
        assertThat(supplyLeft().asInt()).isEqualTo(100_000 - 6_300);
    }

    @Test
    void aRewardThatNeverHadASupplyWaitsForNoSharedRow() {
        publish("plain", "");

        try (var outsider = new OpenTransaction(game.sql())) {
            outsider.run("LOCK TABLE supplies IN EXCLUSIVE MODE");
            game.newPlayer().claim("plain").send().succeeded();
        }
    }

    @Test
    void theAuditSeesAGrantThatWentUncountedInBetween() {
        publish("urn", "supply: 1");
        publish("urn", "");
        Crowd.send(2, i -> game.newPlayer().claim("urn")).forEach(Reply::succeeded);

        game.sql().run("UPDATE supplies SET granted = granted - 1 WHERE reward_id = 'urn'");
        List<String> breaches = Invariants.breaches(game.sql());
        game.sql().run("UPDATE supplies SET granted = granted + 1 WHERE reward_id = 'urn'");

        assertThat(breaches).singleElement().asString().contains("urn", "a count of 1, and the ledger has 2");
    }

    @Test
    void theMigrationCountsWhatSchemaOneLeftUncounted() {
        String stored = """
                INSERT INTO catalogs (version, actor, document) VALUES
                    (1, 'ann', '{"rewards": {"lifted": {"supply": 1}, "kept": {"supply": 9}, "plain": {}}}'),
                    (2, 'ann', '{"rewards": {"lifted": {}, "kept": {"supply": 9}, "plain": {}}}'),
                    (3, 'ann', '{}');
                INSERT INTO supplies (reward_id, total, granted) VALUES ('lifted', NULL, 1), ('kept', 9, 1), ('plain', NULL, 0);
                INSERT INTO transactions (player_id, number, at, operation, changes, balances, reward_id, tally)
                SELECT 'p1', number, now(), 'claim', '{}', '{}', reward_id, tally
                FROM unnest('{lifted,lifted,lifted,lifted,kept,plain}'::text[], '{1,1,1,-1,1,1}'::int[])
                     WITH ORDINALITY AS made (reward_id, tally, number)
                """;

        assertThat(SchemaOne.migrateAndRead(stored, "SELECT reward_id || ' ' || granted FROM supplies WHERE counted"))
                .containsExactlyInAnyOrder("lifted 2", "kept 1");
    }

    private void publish(String rewardId, String supply) {
        admin.putCatalog(ASSETS
                        + "rewards: {%s: {gives: {coin: 1}, claimable: true, limit: none, %s}}"
                                .formatted(rewardId, supply))
                .send()
                .ok();
    }

    private JsonNode supplyLeft() {
        return admin.get("/v1/catalog/rewards").send().ok().at("/items/0/supplyLeft");
    }
}
