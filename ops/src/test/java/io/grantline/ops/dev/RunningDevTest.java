package io.grantline.ops.dev;

import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.ops.Run;
import io.grantline.ops.embedded.Loopback;
import io.grantline.ops.embedded.PrivateFolder;
import io.grantline.ops.settings.ClaimOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunningDevTest {
    private final RunningDev dev = new RunningDev(
            Loopback.url(Loopback.freePort()),
            "postgres://user:hush@127.0.0.1/db",
            new ClaimOptions().player("p".repeat(32), null),
            new ClaimOptions().staff("s".repeat(32), null));

    @TempDir
    Path data;

    @Test
    void isFoundOnlyWhileItHoldsItsFolder() throws IOException {
        assertThat(RunningDev.in(data)).isEmpty();
        try (var folder = PrivateFolder.hold(data)) {
            dev.announce(folder);

            assertThat(RunningDev.in(data)).contains(dev);
            assertThat(Files.getPosixFilePermissions(data.resolve("running.json")))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
        assertThat(RunningDev.in(data)).isEmpty();
    }

    @Test
    void itsTokenIsNeverSentElsewhere() {
        try (var folder = PrivateFolder.hold(data)) {
            dev.announce(folder);

            Run run = Run.of("player", "p1", "--data", data.toString(), "--url", dev.url() + "0");

            assertThat(run.err()).contains("Set GRANTLINE_TOKEN");
        }
    }
}
