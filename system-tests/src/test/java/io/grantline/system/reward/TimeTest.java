package io.grantline.system.reward;

import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Reply;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeTest {
    @RegisterExtension
    static final Deployment game = new Deployment();

    private final Player player = game.newPlayer();

    @ParameterizedTest
    @CsvSource({
        // reward, count, the period's first instant, the next period's
        "daily,          1, 2031-05-05T05:00:00+09:00, 2031-05-06T05:00:00+09:00",
        "twice-weekly,   2, 2031-05-05T00:00:00Z,      2031-05-12T00:00:00Z",
        "monthly,        1, 2032-02-01T00:00:00Z,      2032-03-01T00:00:00Z",
        // A day of 23 hours, one of 25, and one whose reset time comes twice.
        "daily-new-york, 1, 2031-03-09T00:00:00-05:00, 2031-03-10T00:00:00-04:00",
        "daily-new-york, 1, 2031-11-02T00:00:00-04:00, 2031-11-03T00:00:00-05:00",
        "small-hours,    1, 2031-11-02T01:30:00-04:00, 2031-11-03T01:30:00-05:00"
    })
    void aLimitHoldsForExactlyItsPeriod(String reward, int count, OffsetDateTime start, OffsetDateTime end) {
        useUp(reward, count, start.toInstant().minusMillis(1));
        useUp(reward, count, start.toInstant());

        for (Instant within : List.of(
                start.plusMinutes(45).toInstant(),
                start.plusHours(1).toInstant(),
                end.toInstant().minusMillis(1))) {
            game.clock().set(within);
            player.claim(reward).send().failed(409, "already-claimed");
        }
        assertThat(player.list("rewards"))
                .filteredOn(item -> item.path("rewardId").asText().equals(reward))
                .extracting(item ->
                        OffsetDateTime.parse(item.path("resetsAt").asText()).toInstant())
                .containsExactly(end.toInstant());

        useUp(reward, count, end.toInstant());
    }

    @Test
    void aClaimAcceptedJustBeforeTheResetIsPaidInTheEarlierPeriod() {
        JsonNode late = appliedLate("daily", "2031-05-06T04:59:59+09:00", "2031-05-06T05:00:01+09:00");

        assertThat(late.path("state").asText()).isEqualTo("SUCCEEDED");
        useUp("daily", 1, game.clock().instant());
        assertThat(player.balances()).isEqualTo(json("{coin: 200}"));
    }

    @Test
    void aClaimAcceptedJustBeforeTheCloseIsPaid() {
        JsonNode late = appliedLate("festival", "2031-01-07T23:59:59Z", "2031-01-08T00:00:01Z");

        assertThat(late.at("/result/changes")).isEqualTo(json("{coin: 7}"));
    }

    @Test
    void aWindowIncludesItsOpeningAndExcludesItsClose() {
        Call claim = player.claim("festival");
        game.clock().set("2030-12-31T23:59:59.999Z");
        claim.send().refused(409, "reward-closed");

        game.clock().set("2031-01-01T00:00:00Z");
        Reply paid = claim.send().expect(200);

        game.clock().set("2031-01-08T00:00:00Z");
        claim.freshKey().send().refused(409, "reward-closed");
        assertThat(claim.send().text()).isEqualTo(paid.text());
    }

    @Test
    void onlyStaffMayIgnoreTheWindow() {
        game.clock().set("2031-02-01T00:00:00Z");
        JsonNode ignoreWindow = json("{ignoreWindow: true}");

        player.claim("festival").body(ignoreWindow).send().refused(400, "invalid-request");
        player.asStaff("grant").claim("festival").send().refused(409, "reward-closed");
        player.asStaff("grant").claim("festival").body(ignoreWindow).send().succeeded();
        player.asStaff("grant").claim("festival").body(ignoreWindow).send().failed(409, "already-claimed");
    }

    private void useUp(String reward, int count, Instant at) {
        game.clock().set(at);
        for (int i = 0; i < count; i++) {
            player.claim(reward).send().succeeded();
        }
        player.claim(reward).send().failed(409, "already-claimed");
    }

    private JsonNode appliedLate(String reward, String acceptedAt, String appliedAt) {
        return player.finished(game.withoutWorkers(() -> {
            game.clock().set(acceptedAt);
            Reply accepted = player.claim(reward).noWait().send().expect(202);
            game.clock().set(appliedAt);
            return accepted;
        }));
    }
}
