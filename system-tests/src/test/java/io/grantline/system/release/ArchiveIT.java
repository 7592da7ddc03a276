package io.grantline.system.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.security.auth.module.UnixSystem;
import io.grantline.system.fixture.Api;
import io.grantline.system.fixture.Json;
import io.grantline.system.fixture.Program;
import io.grantline.system.fixture.Terminal;
import io.grantline.system.fixture.Tokens;
import io.grantline.system.payout.Payout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Uses the packaged archive outside the checkout, through a link, from a path with a space, and never as root. */
@EnabledIfSystemProperty(
        named = "grantline.test.archive",
        matches = ".+",
        disabledReason = "-Dquick builds no archive without -Parchive")
class ArchiveIT {
    private static final boolean ROOT = new UnixSystem().getUid() == 0;
    private static final String AS_USER = ROOT ? "setpriv --reuid=nobody --regid=nogroup --clear-groups " : "";
    private static final String UNPACK = """
            mkdir 'my games' home
            tar -xzf "$ARCHIVE" -C 'my games' --no-same-owner
            ln -sf 'my games'/grantline-*/bin/grantline grantline
            """ + (ROOT ? "chmod 755 . && chown nobody home" : "");

    @Test
    void itRunsDevAndTheProductionRoles(@TempDir Path folder) throws IOException {
        try (var terminal = new Terminal(folder)) {
            terminal.export(Map.of(
                    "ARCHIVE",
                    System.getProperty("grantline.test.archive"),
                    "JAVA_HOME",
                    System.getProperty("java.home"),
                    "JAVA_OPTS",
                    "-XX:TieredStopAtLevel=1",
                    "CLASSPATH",
                    "",
                    "GRANTLINE_PLAYER_SECRET",
                    Tokens.PLAYER_SECRET,
                    "GRANTLINE_STAFF_SECRET",
                    Tokens.STAFF_SECRET));
            terminal.start(UNPACK).output();
            assertThat(terminal.start("ls 'my games'/grantline-*/lib").output())
                    .contains("linux-amd64", "linux-arm64v8", "darwin-amd64", "darwin-arm64v8");

            Program dev = grantline(terminal, "dev").awaitOutput("Grantline is ready");
            dev.awaitOutput("../grantline player ");
            Api api = terminal.api();
            api.player("p1").claim("welcome").send().succeeded();
            Payout.started(api, "welcome", "p1", "p2").reach("COMPLETED");
            assertThat(api.player("p2").balances()).isEqualTo(Json.json("{coin: 500}"));

            String databaseUrl = Json.parse(Files.readString(folder.resolve("home/.grantline/running.json")))
                    .required("databaseUrl")
                    .asText();
            terminal.export(Map.of("GRANTLINE_DATABASE_URL", databaseUrl));
            String roleFlags = " --management-port 0 --kafka-bootstrap 127.0.0.1:$GRANTLINE_KAFKA_PORT";
            try (Program intake = grantline(terminal, "intake --port 0" + roleFlags);
                    Program worker = grantline(terminal, "worker" + roleFlags)) {
                assertThat(grantline(terminal, "migrate").output()).contains("up to date");
                intake.awaitOutput("Ready");
                worker.awaitOutput("Ready");
            }
        }
    }

    private static Program grantline(Terminal terminal, String arguments) throws IOException {
        return terminal.start("cd home; exec " + AS_USER + "../grantline " + arguments);
    }
}
