package io.grantline.system.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Guide;
import io.grantline.system.fixture.Invariants;
import io.grantline.system.fixture.Json;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Program;
import io.grantline.system.fixture.Reply;
import io.grantline.system.fixture.Servers;
import io.grantline.system.fixture.Sql;
import io.grantline.system.fixture.Terminal;
import io.grantline.system.fixture.Tools;
import io.grantline.system.payout.Payout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Runs the backup and restore commands of the deployment guide. */
class BackupTest {
    private static final String TOOLS_SUIT_THE_SERVER = """
            server=$(psql "$GRANTLINE_DATABASE_URL" -XAtc 'SHOW server_version_num')
            [[ $(pg_dump --version) =~ [0-9]+ ]]
            test "${BASH_REMATCH[0]}" -eq $((server / 10000))
            """;

    @RegisterExtension
    static final Deployment game = new Deployment();

    @Test
    void aRestoredDatabasePassesTheAuditReplaysItsKeysAndCarriesOn(@TempDir Path folder) throws IOException {
        String name = Servers.uniqueName();
        Sql restored = Servers.shared().createDatabase(name);
        try (var terminal = new Terminal(folder).export(game.environment())) {
            Tools.require(
                    terminal,
                    TOOLS_SUIT_THE_SERVER,
                    "psql and pg_dump of the server's release: see GRANTLINE_TEST_DATABASE_URL in docs/testing.md");
            List<String> commands = Guide.read("docs/deployment.md").blocks("sh");
            Player player = game.newPlayer();
            List<Call> finished = List.of(player.claim("daily"), player.claim("daily"), player.claim("only-one"));
            List<String> answers =
                    finished.stream().map(call -> call.send().text()).toList();
            Call pending = player.claim("welcome");
            Call tooLate = player.claim("tip");

            Payout payout = game.withoutWorkers(() -> {
                pending.noWait().send().expect(202);
                Payout started = Payout.started(game.api(), "boss-chest", player.id());
                run(
                        terminal.export(Map.of(
                                "GRANTLINE_DATABASE_URL",
                                withAdviceForPgBouncer(game.sql().url()))),
                        commands.get(0));
                return started;
            });
            tooLate.send().succeeded();
            run(terminal.export(Map.of("RESTORED_URL", restored.url())), commands.get(1));

            terminal.export(Map.of("GRANTLINE_DATABASE_URL", restored.url(), "GRANTLINE_TOPIC_PREFIX", name));
            Program intake = terminal.grantline("intake");
            terminal.grantline("worker --management-port 0").awaitOutput("Ready");
            intake.awaitOutput("Ready");
            List<Reply> replays = finished.stream()
                    .map(call -> call.via(terminal.api()).send())
                    .toList();
            assertThat(replays).allMatch(Reply::replayed).map(Reply::text).isEqualTo(answers);
            assertThat(pending.via(terminal.api()).send().expect(200).replayed())
                    .isTrue();
            assertThat(tooLate.via(terminal.api()).send().expect(200).replayed())
                    .isFalse();
            terminal.api().player("other").claim("only-one").send().failed(409, "sold-out");
            new Payout(terminal.api().admin(), payout.id()).reach("COMPLETED");
            assertThat(terminal.api().player(player.id()).balances()).isEqualTo(Json.json("{coin: 621, gem: 1}"));
            Invariants.check(restored);
        } finally {
            Servers.shared().dropDatabase(name);
        }
    }

    private static String withAdviceForPgBouncer(String url) {
        return url + (url.contains("?") ? "&" : "?") + "prepareThreshold=5&connect_timeout=30";
    }

    private static void run(Terminal terminal, String commands) {
        try {
            terminal.start("PATH=$PWD:$PATH\n" + commands).output();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
