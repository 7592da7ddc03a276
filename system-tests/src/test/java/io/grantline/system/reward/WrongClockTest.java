package io.grantline.system.reward;

import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Api;
import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Program;
import io.grantline.system.fixture.Terminal;
import io.grantline.system.fixture.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Real processes, under faketime. */
class WrongClockTest {
    private static final String CATALOG = """
            currencies: {coin: {}}
            rewards:
              daily: {gives: {coin: 100}, claimable: true, limit: {per: day, resetAt: "%s"}}
              soon: {gives: {coin: 1}, claimable: true, opens: %s}
            """;

    @SuppressWarnings("TimeInStaticInitializer") // The catalog needs it before the deployment starts.
    private static final Instant IN_HALF_A_DAY = Instant.now().plus(12, ChronoUnit.HOURS);

    @RegisterExtension
    static final Deployment game = new Deployment()
            .workers(0)
            .catalog(CATALOG.formatted(LocalTime.ofInstant(IN_HALF_A_DAY, ZoneOffset.UTC), IN_HALF_A_DAY));

    @Test
    void beatsNoLimitOrWindowAndPurgesNothing(@TempDir Path one, @TempDir Path two, @TempDir Path three)
            throws IOException {
        try (var behind = new Terminal(one).export(game.environment());
                var ahead = new Terminal(two).export(game.environment());
                var farAhead = new Terminal(three).export(game.environment())) {
            Tools.require(behind, "command -v faketime", "faketime");
            List.of(start(behind, "-1d", "intake"), start(ahead, "+1d", "intake"), start(farAhead, "+31d", "worker"))
                    .forEach(role -> role.awaitOutput("Ready"));
            Player player = game.newPlayer();
            Call gift = player.adjust("{coin: 5}");
            JsonNode given = gift.send().ok();

            player.claim("daily").send().succeeded();
            for (Api intake : List.of(behind.api(), ahead.api())) {
                player.claim("daily").via(intake).send().failed(409, "already-claimed");
                player.claim("soon").via(intake).send().refused(409, "reward-closed");
            }

            await().during(Duration.ofSeconds(2))
                    .untilAsserted(() -> assertThat(gift.send().ok()).isEqualTo(given));
            assertThat(Instant.parse(given.path("finishedAt").asText())).isBefore(IN_HALF_A_DAY);
            assertThat(player.balances()).isEqualTo(json("{coin: 105}"));
        }
    }

    /** The shell loads the library itself, since faketime would stand between the test's signals and the process. */
    private static Program start(Terminal terminal, String offset, String role) throws IOException {
        return terminal.start("export LD_PRELOAD=$(faketime -m -f +0 printenv LD_PRELOAD) FAKETIME=" + offset
                + " FAKETIME_DONT_FAKE_MONOTONIC=1 FAKETIME_FORCE_MONOTONIC_FIX=0; exec ./grantline " + role);
    }
}
