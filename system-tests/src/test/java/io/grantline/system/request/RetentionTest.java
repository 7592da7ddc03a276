package io.grantline.system.request;

import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.CommandRun;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Program;
import io.grantline.system.fixture.Reply;
import io.grantline.system.fixture.Servers;
import io.grantline.system.fixture.Sql;
import io.grantline.system.fixture.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RetentionTest {
    @RegisterExtension
    static final Deployment game = new Deployment();

    private final Player player = game.newPlayer();

    @Test
    void aKeyIsNewAgainAfterTheRetentionWhileLimitsAndTheLedgerStay() {
        Instant edge = Instant.now().minus(Deployment.RETENTION);
        game.clock().set(edge.plusSeconds(600));
        Call kept = player.claim("tip");
        Reply keptReply = kept.send().expect(200);

        game.clock().set(edge.minusSeconds(1));
        Call tip = player.claim("tip");
        Call welcome = player.claim("welcome");
        String purgedId = game.withoutWorkers(() -> {
            welcome.noWait().send().expect(202);
            return tip.noWait().send().expect(202).requestId();
        });
        await().untilAsserted(() -> assertThat(player.list("requests")).containsExactly(keptReply.json()));

        game.clock().set(Instant.now());
        player.get("requests/" + purgedId).send().refused(404, "not-found");
        assertThat(kept.send().text()).isEqualTo(keptReply.text());
        assertThat(tip.send().expect(200).requestId()).isNotEqualTo(purgedId);
        welcome.send().failed(409, "already-claimed");
        assertThat(player.balances()).isEqualTo(json("{coin: 503}"));
    }

    @Test
    void aRoleThatIsGivenAnotherValueRefusesToStartAndPurgesNothing(@TempDir Path folder) throws IOException {
        game.clock().set(Instant.now().minusSeconds(60));
        Call gift = player.adjust("{coin: 100}");
        gift.send().succeeded();

        try (var terminal = new Terminal(folder).export(game.environment())) {
            terminal.export(Map.of("GRANTLINE_RETENTION", "PT1S"));
            for (Program role : List.of(terminal.grantline("worker"), terminal.grantline("intake"))) {
                assertThat(role.exitCode()).isOne();
                assertThat(role.err()).hasLineCount(1).contains("GRANTLINE_RETENTION", "PT1S", "P30D");
            }
        }

        assertThat(gift.send().replayed()).isTrue();
        assertThat(player.balances()).isEqualTo(json("{coin: 100}"));
    }

    @Test
    void migrateSetsItLeavesItAloneAndShortensItOnlyWithConsent() {
        String name = Servers.uniqueName();
        Sql database = Servers.shared().createDatabase(name);
        try {
            assertThat(migrate(database, "--retention=PT1H")).contains("The retention is PT1H.", "exit 0");
            assertThat(migrate(database, "--retention=P90D")).contains("The retention is P90D.", "exit 0");
            assertThat(migrate(database, "--retention=P7D")).contains("P7D", "P90D", "--yes", "exit 1");
            assertThat(migrate(database)).contains("The retention is P90D.", "exit 0");
            assertThat(migrate(database, "--retention=P7D", "--yes")).contains("The retention is P7D.", "exit 0");
        } finally {
            Servers.shared().dropDatabase(name);
        }
    }

    private static String migrate(Sql database, String... flags) {
        return CommandRun.of(Map.of("GRANTLINE_DATABASE_URL", database.url()), (Object[])
                        ("migrate " + String.join(" ", flags)).split(" "))
                .transcript();
    }
}
