package io.grantline.system.event;

import static io.grantline.system.event.Campaigns.CATALOG;
import static io.grantline.system.event.Campaigns.apply;
import static io.grantline.system.fixture.Json.each;
import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Event;
import io.grantline.system.fixture.Player;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CampaignTest {
    @RegisterExtension
    static final Deployment game = new Deployment().catalog(CATALOG);

    private final Player player = game.newPlayer();

    @Test
    void everyThirdMatchEarnsTheRewardAndTheOthersShowProgress() {
        game.clock().set("2130-05-01T12:00:00Z");
        Event third = dragon();

        assertThat(apply(game, dragon(), dragon().data("{boss: 'dragon', level: 9}"), dragon()))
                .isEqualTo(2);

        assertThat(player.list("requests").findValues("result"))
                .containsExactly(json("{progress: {count: 2, of: 3}}"), json("{progress: {count: 1, of: 3}}"));
        assertThat(player.list("transactions")).isEmpty();
        assertThat(dragonsStanding()).isEqualTo(json("""
                {campaign: 'dragons', rewardId: 'chest', gives: {coin: 20}, requires: {}, progress: {count: 2, of: 3},
                 closes: null, resetsAt: '2130-05-02T00:00:00Z', status: 'available'}"""));

        apply(game, third);

        JsonNode transaction = player.list("transactions").get(0);
        assertThat(Stream.of("operation", "campaign", "eventId", "rewardId")
                        .map(name -> transaction.path(name).asText()))
                .containsExactly("campaign", "dragons", third.id(), "chest");
        assertThat(dragonsStanding().at("/progress/count").asInt()).isZero();
        assertThat(player.balances()).isEqualTo(json("{coin: 20}"));
    }

    @Test
    void anEventCountsInThePeriodOfItsOwnTime() {
        game.clock().set("2130-05-01T23:59:59.999Z");
        Event[] late = {dragon(), dragon(), dragon()};
        game.clock().set("2130-05-02T00:00:00Z");

        apply(game, late[0], dragon(), late[1]);
        assertThat(player.balances()).isEmpty();
        apply(game, late[2]);

        assertThat(player.balances()).isEqualTo(json("{coin: 20}"));
        assertThat(dragonsStanding().at("/progress/count").asInt()).isEqualTo(1);
    }

    @Test
    void theLimitIsSharedWithClaimsAndARefusedMatchStillCounts() {
        game.clock().set("2130-05-01T12:00:00Z");
        player.claim("chest").send().succeeded();

        apply(game, Stream.generate(this::dragon).limit(7).toArray(Event[]::new));

        assertThat(player.balances()).isEqualTo(json("{coin: 40}"));
        assertThat(player.list("requests?state=FAILED").findValuesAsText("code"))
                .containsExactly("already-claimed");
        assertThat(dragonsStanding().at("/progress/count").asInt()).isEqualTo(1);
        assertThat(dragonsStanding().path("status").asText()).isEqualTo("already-claimed");
    }

    @Test
    void theWindowIsJudgedByTheEventsTimeAndHidesTheCampaignUntilItOpens() {
        game.clock().set("2130-05-09T00:00:00Z");
        assertThat(each(player.list("campaigns"), "campaign")).doesNotContain("festival");
        assertThat(each(player.asStaff("read").list("campaigns?after=medal&limit=1"), "campaign"))
                .containsExactly("festival");

        game.clock().set("2130-05-18T00:00:00Z");
        Event[] dances = Stream.of("2130-05-09T23:59:59Z", "2130-05-17T08:59:59+09:00", "2130-05-17T00:00:00Z")
                .map(time -> Event.of("danced", player.id()).with("time", time))
                .toArray(Event[]::new);

        assertThat(apply(game, dances)).isEqualTo(1);
        assertThat(each(player.list("transactions"), "eventId")).containsExactly(dances[1].id());
    }

    @Test
    void campaignsAreAppliedInCatalogOrder() {
        assertThat(apply(game, Event.of("trained", player.id()))).isEqualTo(2);

        assertThat(player.balances()).isEqualTo(json("{coin: 100, xp: 10}"));
    }

    @Test
    void republishingFeedsOnlyANewCampaign() {
        Event event = Event.of("sang", player.id());
        String withOne = CATALOG + "  first: {event: sang, reward: coin}\n";
        game.api().admin().putCatalog(withOne).send().ok();
        apply(game, event);
        game.api()
                .admin()
                .putCatalog(withOne + "  second: {event: sang, reward: training}\n")
                .send()
                .ok();

        assertThat(apply(game, event)).isEqualTo(1);
        assertThat(player.balances()).isEqualTo(json("{coin: 1, xp: 10}"));
    }

    @Test
    void aConditionThatCannotBeEvaluatedDoesNotMatchAndIsCounted() {
        assertThat(apply(game, dragon().data("{boss: 'dragon'}"), dragon().data("{boss: 'dragon', level: 'high'}")))
                .isZero();

        assertThat(game.meters()
                        .get("grantline.condition.failures")
                        .tag("campaign", "dragons")
                        .counter()
                        .count())
                .isEqualTo(2);
    }

    private Event dragon() {
        return Campaigns.dragon(player, game.clock().instant());
    }

    private JsonNode dragonsStanding() {
        return player.list("campaigns?after=step&limit=1").get(0);
    }
}
