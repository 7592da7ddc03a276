package io.grantline.system.reward;

import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Crowd;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Reply;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ClaimTest {
    @RegisterExtension
    static final Deployment game = new Deployment().intakes(2).workers(2);

    private final Player player = game.newPlayer();

    @Test
    void aClaimAnswersWithWhatItTouched() {
        game.clock().set("2031-05-05T10:00:00Z");
        player.give("{coin: 5, gem: 1, arrow: 1}");

        JsonNode request = player.claim("daily").send().ok();

        assertThat(request.at("/result"))
                .isEqualTo(json(
                        """
                {transactionId: %s, rewardId: 'daily', changes: {coin: 100, potion: 2}, balances: {coin: 105},
                 stacks: [{stackId: '%s', item: 'potion', container: 'bag', quantity: 2, maxStack: 10, version: 0}],
                 removedStackIds: [], inbox: {}}""",
                        player.list("transactions").at("/0/transactionId"),
                        player.stacks().get(1).id()));
        assertThat(request.path("playerId").asText()).isEqualTo(player.id());
        assertThat(request.path("operation").asText()).isEqualTo("claim");
        assertThat(Instant.parse(request.path("acceptedAt").asText()))
                .isEqualTo(game.clock().instant());
    }

    @Test
    void ofAHundredKeysForOneDailyRewardOneIsPaid() {
        game.clock().set("2031-05-05T10:00:00Z");

        List<Reply> replies = Crowd.send(100, i -> player.claim("daily").via(game.api(i)));

        assertThat(Crowd.outcomes(replies)).isEqualTo(Map.of("SUCCEEDED", 1L, "already-claimed", 99L));
        assertThat(player.balances()).isEqualTo(json("{coin: 100}"));
    }

    @Test
    void aHundredGrantsAtOnceToAnUnseenPlayerAllCount() {
        List<Reply> replies = Crowd.send(100, i -> player.adjust("{coin: 1}").via(game.api(i)));

        assertThat(replies)
                .extracting(reply -> reply.succeeded().at("/balances/coin").asInt())
                .doesNotHaveDuplicates();
        assertThat(player.balances()).isEqualTo(json("{coin: 100}"));
    }

    @Test
    void fiveThousandPlayersShareASupplyOfExactlyAThousand() {
        List<Reply> replies =
                Crowd.send(5000, i -> game.api(i).player("racer-" + i).claim("first-thousand"));

        assertThat(Crowd.outcomes(replies)).isEqualTo(Map.of("SUCCEEDED", 1000L, "sold-out", 4000L));
        player.asStaff("admin").claim("first-thousand").send().failed(409, "sold-out");
    }

    @Test
    void aLimitHoldsAcrossPlayersAndStaff() {
        player.asStaff("grant").claim("welcome").send().succeeded();

        player.claim("welcome").send().failed(409, "already-claimed");
    }

    @Test
    void claimableBindsOnlyPlayers() {
        player.claim("boss-chest").send().refused(403, "reward-not-claimable");

        player.asStaff("grant").claim("boss-chest").send().succeeded();
    }

    @Test
    void requirementsAreHeldAndNotSpent() {
        player.give("{pass: 1, xp: 299}");
        assertThat(player.claim("premium-tier").send().failed(409, "not-eligible"))
                .contains("xp");
        player.asStaff("admin").claim("premium-tier").send().failed(409, "not-eligible");
        player.give("{xp: 1}");

        player.claim("premium-tier").send().succeeded();

        assertThat(player.balances()).isEqualTo(json("{xp: 300, gem: 50}"));
        assertThat(player.stacks()).hasSize(1);
    }

    @Test
    void aRewardThatPassesACapGivesNothingAndStaysUnclaimed() {
        player.give("{pass: 1, xp: 300, gem: 51}");

        player.claim("gem-pack").send().failed(409, "balance-cap");
        player.claim("premium-tier").send().failed(409, "balance-cap");
        player.give("{gem: -1}");
        player.claim("premium-tier").send().succeeded();

        assertThat(player.balances()).isEqualTo(json("{xp: 300, gem: 100}"));
    }
}
