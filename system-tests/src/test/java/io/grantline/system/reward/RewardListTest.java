package io.grantline.system.reward;

import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RewardListTest {
    @RegisterExtension
    static final Deployment game = new Deployment();

    private final Player player = game.newPlayer();

    @Test
    void eachClaimableRewardHasTheFirstStatusThatApplies() {
        game.clock().set("2031-02-01T00:00:00Z");
        Player winner = game.newPlayer();
        winner.claim("only-one").send().succeeded();
        List.of("welcome", "tip", "twice-weekly")
                .forEach(reward -> player.claim(reward).send().succeeded());

        assertThat(statuses(player))
                .contains(
                        entry("welcome", "already-claimed"),
                        entry("festival", "reward-closed"),
                        entry("only-one", "sold-out"),
                        entry("premium-tier", "not-eligible"),
                        entry("twice-weekly", "available"),
                        entry("tip", "available"))
                .doesNotContainKey("boss-chest");
        assertThat(statuses(winner)).contains(entry("only-one", "already-claimed"));
    }

    @Test
    void onlyStaffSeeARewardBeforeItOpens() {
        game.clock().set("2030-12-31T00:00:00Z");

        assertThat(statuses(player)).doesNotContainKey("festival");
        assertThat(statuses(player.asStaff("read"))).contains(entry("festival", "reward-closed"));
    }

    @Test
    void anItemSaysWhatTheRewardGivesAndAsks() {
        game.clock().set("2031-01-02T00:00:00Z");
        player.give("{pass: 1, xp: 300}");

        Map<String, JsonNode> rewards = rewards(player);

        assertThat(rewards.get("premium-tier").path("gives")).isEqualTo(json("{gem: 50}"));
        assertThat(rewards.get("premium-tier").path("requires")).isEqualTo(json("{pass: 1, xp: 300}"));
        assertThat(rewards.get("premium-tier").path("status").asText()).isEqualTo("available");
        assertThat(Instant.parse(rewards.get("festival").path("closes").asText()))
                .isEqualTo("2031-01-08T00:00:00Z");
    }

    private static Map<String, JsonNode> rewards(Player viewer) {
        return viewer.list("rewards")
                .valueStream()
                .collect(Collectors.toMap(item -> item.path("rewardId").asText(), item -> item));
    }

    private static Map<String, String> statuses(Player viewer) {
        var statuses = new HashMap<String, String>();
        rewards(viewer)
                .forEach((id, item) -> statuses.put(id, item.path("status").asText()));
        return statuses;
    }
}
