package io.grantline.system.payout;

import static io.grantline.system.payout.Payout.file;
import static io.grantline.system.payout.Payout.ready;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.CommandRun;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PlayerPayoutsTest {
    @RegisterExtension
    static final Deployment game = new Deployment().catalog(Payout.CATALOG).workers(0);

    @Test
    void aPageLooksThroughSoManyPayoutsAndTheCommandReadsOn() {
        Player ann = game.newPlayer().asStaff("read");
        Payout old = ready(game, "reward=gift&reward=tip", file(ann));
        IntStream.range(0, 99).forEach(n -> ready(game, "reward=tip", file(game.newPlayer())));
        Payout recent = ready(game, "reward=tip", file(ann));

        JsonNode page = ann.get("payouts").send().ok();
        JsonNode rest = ann.get("payouts?after=" + page.required("next").asText())
                .send()
                .ok();

        assertThat(page.findValuesAsText("payoutId")).containsExactly(recent.id());
        assertThat(rest.findValuesAsText("payoutId")).containsExactly(old.id(), old.id());
        assertThat(rest.required("next").isNull()).isTrue();
        JsonNode shown =
                CommandRun.of(game, "player", ann.id(), "--limit=2", "--json").json();
        assertThat(shown.required("payouts").findValuesAsText("payoutId")).containsExactly(recent.id(), old.id());
    }
}
