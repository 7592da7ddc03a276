package io.grantline.system.payout;

import static io.grantline.system.fixture.Json.each;
import static io.grantline.system.fixture.Json.json;
import static io.grantline.system.payout.Payout.assertHas;
import static io.grantline.system.payout.Payout.file;
import static io.grantline.system.payout.Payout.newIds;
import static io.grantline.system.payout.Payout.outcomes;
import static io.grantline.system.payout.Payout.ready;
import static io.grantline.system.payout.Payout.upload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Api;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PayingTest {
    @RegisterExtension
    static final Deployment game = new Deployment().catalog(Payout.CATALOG);

    private final Player ann = game.newPlayer();
    private final Player bob = game.newPlayer();

    @Test
    void everyRowGetsEveryRewardInTheLedger() {
        Payout payout = ready(game, "reward=gift&reward=potions", file(ann, bob));

        JsonNode paid = payout.pay();

        assertHas(paid, "{paid: {coin: 200, potion: 30}}");
        assertThat(outcomes(paid)).isEqualTo(Map.of("granted", 4));
        assertThat(ann.balances()).isEqualTo(json("{coin: 100}"));
        assertHas(ann.inventory(), "{inbox: {potion: 5}}");
        assertThat(ann.asStaff("read").list("transactions"))
                .hasSize(2)
                .allSatisfy(entry ->
                        assertHas(entry, "{operation: 'payout', reason: 'outage', payoutId: '" + payout.id() + "'}"));
        assertThat(ann.list("transactions").findValues("reason")).isEmpty();
        ann.claim("gift").send().failed(409, "already-claimed");
    }

    @Test
    void theSameFileUnderANewKeyPaysNobodyTwice() {
        ready(game, "reward=gift", file(ann, bob)).pay();

        JsonNode again = ready(game, "reward=gift", file(ann, bob)).pay();

        assertHas(again, "{alreadyClaimed: 2}");
        assertThat(outcomes(again)).isEqualTo(Map.of("already-claimed", 2));
        assertThat(ann.balances()).isEqualTo(json("{coin: 100}"));
    }

    @Test
    void rowsNameTheirOwnRewardsAndAmounts() {
        String file = "player_id,reward,owed,gem\n%s,gift,150.0,9\n%s,refund,20,9\n%s,refund,0,9\n"
                .formatted(ann.id(), ann.id(), bob.id());
        Payout payout = ready(game, "rewardColumn=reward&amount=coin:owed", file);

        assertHas(payout.pay(), "{grants: 2, invalid: 0, duplicates: 0, totals: {coin: 270}, paid: {coin: 270}}");
        assertThat(ann.balances()).isEqualTo(json("{coin: 270}"));
        assertThat(bob.list("transactions")).isEmpty();
        assertThat(payout.rows("")).hasSize(2).anyMatch(row -> row.matches("3,.*,refund,granted,.*20.*"));
    }

    @Test
    void requirementsAndCapsBindAPayoutButTheWindowDoesNot() {
        ann.give("{xp: 100, gem: 50}");
        Payout payout = ready(game, "reward=tier&reward=gems&reward=closed", file(ann, bob));

        assertThat(outcomes(payout.pay())).isEqualTo(Map.of("granted", 4, "not-eligible", 1, "balance-cap", 1));
        assertThat(ann.balances()).isEqualTo(json("{xp: 100, gem: 50, coin: 16}"));
        assertThat(payout.rows("?outcome=not-eligible"))
                .singleElement()
                .asString()
                .startsWith("3," + bob.id() + ",tier,")
                .contains("xp");
        assertThat(bob.asStaff("read").list("payouts"))
                .hasSize(3)
                .anySatisfy(
                        row -> assertHas(
                                row,
                                "{payoutId: '" + payout.id()
                                        + "', state: 'COMPLETED', reason: 'outage', line: 3, rewardId: 'tier', outcome: 'not-eligible'}"));
    }

    @Test
    void aSupplyIsSharedWithClaimsAndReturnedByReopening() {
        ann.claim("scarce").send().succeeded();
        Payout payout = ready(game, "reward=scarce", file(newIds(5)));

        assertThat(outcomes(payout.pay())).isEqualTo(Map.of("granted", 2, "sold-out", 3));
        bob.claim("scarce").send().failed(409, "sold-out");
        payout.revoke("?reopen=true");
        bob.claim("scarce").send().succeeded();
    }

    @Test
    void holdersAreThoseWhoHoldTheAssetNow() {
        Player spender = game.newPlayer();
        ann.give("{badge: 1, pass: 1}");
        bob.give("{potion: 1}");
        bob.give("{pass: 1}");
        spender.give("{badge: 1}");
        spender.give("{badge: -1}");

        assertHas(
                Payout.of(game, upload(game, "reward=gift&holders=badge").send())
                        .pay(),
                "{grants: 1, unseenPlayers: 0}");
        assertHas(
                Payout.of(game, upload(game, "reward=tip&holders=pass").send()).pay(), "{grants: 2}");

        assertThat(ann.balances()).isEqualTo(json("{badge: 1, coin: 101}"));
        assertThat(bob.balances()).as("the pass waits in the inbox").isEqualTo(json("{coin: 1}"));
        upload(game, "reward=gift&holders=gold").send().refused(422, "unknown-asset");
    }

    @Test
    void recordOnlyMarksRewardsAsClaimedAndGivesNothing() {
        Payout payout = ready(game, "reward=gift&reward=tier&recordOnly=true", file(ann));

        assertHas(payout.pay(), "{totals: {}, paid: {}}");
        assertThat(ann.balances()).isEmpty();
        ann.claim("tier").send().failed(409, "already-claimed");
        payout.revoke("?reopen=true");
        ann.claim("gift").send().succeeded();
    }

    @Test
    void theContentsAreFixedAtUpload() {
        Payout payout = ready(game, "reward=gift", file(ann));
        game.api()
                .admin()
                .putCatalog(Payout.CATALOG.replace("coin: 100", "coin: 999"))
                .send()
                .ok();

        payout.send("start?asUploaded=true").ok();
        payout.reach("COMPLETED");

        game.api().admin().putCatalog(Payout.CATALOG).send().ok();
        assertThat(ann.balances()).isEqualTo(json("{coin: 100}"));
    }

    @Test
    void thePeriodIsFixedAtTheFirstStart() {
        game.clock().set("2031-05-01T12:00:00Z");
        Payout payout = ready(game, "reward=daily", file(ann));
        game.clock().set("2031-05-02T12:00:00Z");
        game.withoutWorkers(
                () -> List.of(payout.send("start").ok(), payout.send("pause").ok()));
        game.clock().set("2031-05-03T12:00:00Z");

        payout.pay();

        ann.claim("daily").send().succeeded();
        game.clock().set("2031-05-02T13:00:00Z");
        ann.claim("daily").send().failed(409, "already-claimed");
    }

    @Test
    void exportedCellsCannotRunAsFormulas() {
        Payout payout = ready(
                game, "rewardColumn=r&skipInvalid=true", "player_id,r\n-1a,gift\n@b,gift\n=1+1,+x\n\"a,\"\"b\",gift\n");

        assertThat(payout.rows(""))
                .map(row -> row.replace("\"", "").replaceFirst("(pending|invalid),.*", "$1"))
                .containsExactlyInAnyOrder(
                        "2,'-1a,gift,pending", "3,'@b,gift,pending", "4,'=1+1,'+x,invalid", "5,a,b,gift,invalid");
        assertThat(payout.rows("?outcome=invalid")).anyMatch(row -> row.startsWith("5,\"a,\"\"b\",gift,"));
        assertThat(payout.rows("?player=@b&outcome=pending")).hasSize(1);
        assertThat(payout.rows("?player=@b&outcome=granted")).isEmpty();
        payout.admin()
                .get("/v1/payouts/" + payout.id() + "/rows?outcome=paid")
                .send()
                .refused(400, "invalid-request");
    }

    @Test
    void payoutsAreListedNewestFirstInPages() {
        List<String> ids = Stream.of("gift", "tip", "gems")
                .map(reward -> ready(game, "reward=" + reward, file(ann)).id())
                .toList();
        Api reader = game.api().staff("read");

        for (String list : List.of("/v1/payouts?limit=2", "/v1/players/" + ann.id() + "/payouts?limit=2")) {
            JsonNode first = reader.get(list).send().ok();
            JsonNode second = reader.get(
                            list + "&after=" + first.required("next").asText())
                    .send()
                    .ok();
            assertThat(each(first.required("items"), "payoutId")).containsExactly(ids.get(2), ids.get(1));
            assertThat(each(second.required("items"), "payoutId")).startsWith(ids.get(0));
        }
        reader.get("/v1/payouts/pay_zzzz").send().refused(404, "not-found");
        reader.get("/v1/payouts/pay_zzzz/rows").send().refused(404, "not-found");
    }
}
