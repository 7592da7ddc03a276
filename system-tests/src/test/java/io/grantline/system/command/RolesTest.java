package io.grantline.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Program;
import io.grantline.system.fixture.Reply;
import io.grantline.system.fixture.Terminal;
import io.grantline.system.fixture.Tokens;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RolesTest {
    @RegisterExtension
    static final Deployment game = new Deployment().workers(0);

    @Test
    void anIntakeAndAWorkerProcessPayAClaimAndLogNoSecret(@TempDir Path one, @TempDir Path other) throws IOException {
        try (var front = new Terminal(one).export(game.environment());
                var back = new Terminal(other).export(game.environment())) {
            Program intake = front.grantline("intake --log-level debug");
            Program worker =
                    back.grantline("worker --log-level debug --audit-log").awaitOutput("Ready");
            intake.awaitOutput("Ready");
            Player player = front.api().player("p1");
            String key = UUID.randomUUID().toString();

            Reply paid = player.claim("welcome").key(key).send().expect(200);
            player.claim("tip").key(key).send().refused(409, "idempotency-key-reused");

            assertThat(back.start("curl -fsS " + back.management().address() + "/readyz")
                            .output())
                    .isEqualTo("ready\n");
            assertThat(front.start("curl -fsS " + front.management().address() + "/metrics")
                            .output())
                    .contains("grantline_key_reuses_total 1");
            front.api().get("/metrics").send().refused(404, "not-found");
            worker.awaitOutput(paid.requestId());
            assertThat(intake.toString() + worker)
                    .doesNotContain(key, player.api().token(), Tokens.PLAYER_SECRET, Tokens.STAFF_SECRET);
        }
    }
}
