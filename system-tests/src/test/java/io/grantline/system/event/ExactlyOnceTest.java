package io.grantline.system.event;

import static io.grantline.system.event.Campaigns.CATALOG;
import static io.grantline.system.event.Campaigns.assertEachHolds;
import static io.grantline.system.event.Campaigns.awaitConsumedAndApplied;
import static io.grantline.system.event.Campaigns.pairs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Program;
import io.grantline.system.fixture.Terminal;
import io.grantline.system.fixture.Topics;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ExactlyOnceTest {
    private static final int PLAYERS = 200;

    @RegisterExtension
    static final Deployment game = new Deployment().catalog(CATALOG);

    private final Topics topics = new Topics(game.kafka());

    @Test
    void aRebalanceAKilledIntakeAndAReplayLeaveEveryPlayerPaidOnce(@TempDir Path folder) throws Exception {
        int rounds = 0;
        try (var terminal = new Terminal(folder).export(game.environment())) {
            Program intake = terminal.grantline("intake");
            var joined = CompletableFuture.runAsync(() -> intake.awaitOutput("Ready"))
                    .thenRun(() -> topics.awaitConsumers(game.sql(), 2));
            for (; !joined.isDone(); rounds += 2) {
                topics.publish(pairs("p", PLAYERS, 2));
                Thread.sleep(400);
            }
            joined.join();
            topics.awaitConsumed(game.sql());

            // Both intakes have then polled events that they cannot store, let alone commit.
            try (var blocker = game.sql().connect()) {
                blocker.setAutoCommit(false);
                blocker.createStatement().execute("SELECT FROM event_horizon FOR UPDATE");
                topics.publish(pairs("p", PLAYERS, 10));
                await().until(() -> game.sql().number("""
                        SELECT count(*) FROM pg_stat_activity
                        WHERE datname = current_database() AND wait_event_type = 'Lock'
                        """) == 2);
                intake.kill();
            }
            rounds += 10;
        }
        awaitConsumedAndApplied(game);
        assertEachHolds(game, "p", PLAYERS, rounds / 2);

        double judgedBefore = judged();
        game.restart(() -> game.sql().run("DELETE FROM kafka_offsets"));

        awaitConsumedAndApplied(game);
        assertThat(judged() - judgedBefore).isEqualTo(PLAYERS * rounds);
        assertThat(game.sql().number("SELECT count(*) FROM requests")).isEqualTo((long) PLAYERS * rounds);
        assertEachHolds(game, "p", PLAYERS, rounds / 2);
    }

    private static double judged() {
        return game.meters()
                .get("grantline.events")
                .tag("result", "matched")
                .counter()
                .count();
    }
}
