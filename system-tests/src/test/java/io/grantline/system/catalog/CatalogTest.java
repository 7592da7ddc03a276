package io.grantline.system.catalog;

import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Api;
import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
    private static final String ASSETS = """
            currencies: {coin: {}, gem: {max: 100}}
            containers: {bag: {slots: 4}, bank: {slots: 2}}
            items: {potion: {maxStack: 10, container: bag}}
            """;

    @RegisterExtension
    static final Deployment game = new Deployment().intakes(2).catalog(ASSETS);

    private final Player player = game.newPlayer();
    private final Api admin = game.api().admin();

    @Test
    void onlyAChangeMakesANewVersionAndEveryIntakeUsesIt() {
        long version = publish("gift: {gives: {coin: 1, gem: 2}, claimable: true}");
        JsonNode current = admin.get("/v1/catalog").send().ok();

        assertThat(current.path("version").asLong()).isEqualTo(version);
        assertThat(current.at("/catalog/rewards/gift/gives")).isEqualTo(json("{coin: 1, gem: 2}"));
        assertThat(publish("gift: {claimable: true, gives: {gem: 2, coin: 1}}")).isEqualTo(version);
        assertThat(admin.call("PUT", "/v1/catalog")
                        .body(current.path("catalog"))
                        .send()
                        .ok())
                .isEqualTo(json("{version: %d, changes: []}", version));

        assertThat(publish("other-gift: {gives: {coin: 1}, claimable: true}")).isEqualTo(version + 1);
        await().until(() -> player.claim("other-gift").via(game.api(1)).send().status() == 200);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gem: {max: 100}                          | gem: {max: 99}            | currencies.gem.max
            coin: {}                                 | coin: {max: 5000}         | currencies.coin.max
            ', gem: {max: 100}'                      | ''                        | currencies.gem
            ', bank: {slots: 2}'                     | ''                        | containers.bank
            slots: 4                                 | slots: 3                  | containers.bag.slots
            slots: 4                                 | slots: 1001               | containers.bag.slots
            maxStack: 10                             | maxStack: 9               | items.potion.maxStack
            'potion: {maxStack: 10, container: bag}' | ''                        | items.potion
            container: bag                           | container: box            | items.potion.container
            coin: {}                                 | 'coin: {}, potion: {}'    | potion
            coin: {}                                 | 'coin: {}, coin: {}'      | coin
            maxStack                                 | maxstack                  | items.potion.maxstack
            items                                    | itmes                     | itmes
            """)
    void aVersionThatIsWrongOrWouldStrandSomethingIsRefused(String before, String after, String path) {
        JsonNode current = admin.get("/v1/catalog").send().ok();

        assertThat(admin.putCatalog(ASSETS.replace(before, after)).send().refused(422, "invalid-catalog"))
                .contains(path);

        assertThat(admin.get("/v1/catalog").send().ok()).isEqualTo(current);
    }

    @Test
    void anAssetCannotChangeItsKind() {
        String gemAsItem = ASSETS.replace(", gem: {max: 100}", "")
                .replace("potion:", "gem: {maxStack: 100, container: bag}, potion:");

        assertThat(admin.putCatalog(gemAsItem).send().refused(422, "invalid-catalog"))
                .contains("currencies.gem");
    }

    @Test
    void jsonThatIsNotYamlIsACatalogToo() {
        JsonNode current = admin.get("/v1/catalog").send().ok();
        String withTabs = current.path("catalog").toPrettyString().replace("  ", "\t");

        assertThat(admin.call("PUT", "/v1/catalog").body(withTabs).send().ok().path("version"))
                .isEqualTo(current.path("version"));
    }

    @Test
    void aDryRunChecksAndStoresNothing() {
        long version = publish("");
        Call dryRun = admin.call("PUT", "/v1/catalog?dryRun=true");

        assertThat(dryRun.body("application/yaml", ASSETS + "rewards: {trial: {}}")
                        .send()
                        .ok())
                .isEqualTo(json("{version: %d, changes: [{path: 'rewards.trial', from: null, to: {}}]}", version + 1));
        dryRun.body("{}").send().refused(422, "invalid-catalog");

        assertThat(admin.get("/v1/catalog").send().ok().path("version").asLong())
                .isEqualTo(version);
    }

    @Test
    void everyFaultIsNamedAtOnce() {
        assertThat(put("""
                a: {gives: {ruby: 1}}, b: {gives: {coin: 1.5}}, c: {gives: {coin: 1}, limit: {per: day, zone: Mars/Olympus}},
                  d: {gives: {coin: 1}, claimible: true}, e: {gives: {coin: '7'}}""").refused(422, "invalid-catalog"))
                .contains(
                        "rewards.a.gives.ruby",
                        "rewards.b.gives.coin",
                        "rewards.c.limit.zone",
                        "rewards.d.claimible",
                        "rewards.e.gives.coin");
    }

    @Test
    void aCatalogMayBeLargerThanOtherBodiesUpTo8MiB() {
        String padding = "# " + "x".repeat(1021) + "\n";

        admin.putCatalog(ASSETS + padding.repeat(8 * 1024 - 1)).send().ok();
        admin.putCatalog(ASSETS + padding.repeat(8 * 1024)).send().refused(413, "too-large");
    }

    @Test
    void supplyCannotBeAddedToARewardThatHadNone() {
        publish("plenty: {gives: {coin: 1}}");

        assertThat(put("plenty: {gives: {coin: 1}, supply: 5}").refused(422, "invalid-catalog"))
                .contains("rewards.plenty.supply");
    }

    @Test
    void aLimitForgetsNoGrantWhenItsRewardIsEditedOrRemovedAndAddedAgain() {
        game.clock().set("2031-05-05T10:00:00Z");
        publish("prize: {gives: {coin: 1}, claimable: true, limit: none}");
        Call claim = player.claim("prize");
        Reply first = claim.send().expect(200);
        claim.freshKey().send().succeeded();

        publish("");
        claim.freshKey().send().refused(404, "reward-not-found");
        assertThat(claim.send().text()).isEqualTo(first.text());

        game.clock().set("2031-05-07T10:00:00Z");
        publish("prize: {gives: {coin: 1}, claimable: true, limit: {count: 3, per: week}}");
        claim.freshKey().send().succeeded();
        claim.freshKey().send().failed(409, "already-claimed");
    }

    @Test
    void aRewardsContentsAreFixedWhenItsClaimIsAccepted() {
        Reply accepted = game.withoutWorkers(() -> {
            publish("chest: {gives: {coin: 10}, claimable: true}");
            Reply reply = player.claim("chest").noWait().send().expect(202);
            publish("chest: {gives: {gem: 1}, claimable: true}");
            publish("");
            return reply;
        });

        assertThat(player.finished(accepted).at("/result/changes")).isEqualTo(json("{coin: 10}"));
    }

    private long publish(String rewards) {
        return put(rewards).ok().path("version").asLong();
    }

    private Reply put(String rewards) {
        return admin.putCatalog(ASSETS + "rewards: {" + rewards + "}").send();
    }
}
