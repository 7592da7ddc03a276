package io.grantline.system.command;

import io.grantline.system.fixture.Guide;
import io.grantline.system.fixture.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows the documentation, as a newcomer with a fresh {@code dev} would. Each page keeps to its own players. */
@Tag("own-servers")
class GuidesTest {
    private static Terminal terminal;

    @BeforeAll
    static void startDev(@TempDir Path folder) throws IOException {
        terminal = new Terminal(folder);
        terminal.grantline("dev").awaitOutput("Grantline is ready");
    }

    @AfterAll
    static void stopDev() {
        terminal.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/api.md", "docs/catalog.md"})
    void theCommandsPrintWhatThePageSays(String page) throws IOException {
        Guide.read(page).follow(terminal);
    }

    @Test
    void anOutsideKafkaClientSendsAnEventAndReadsItsOutcome() throws IOException {
        if (terminal.start("command -v kcat").exitCode() != 0) {
            String notice = "SKIPPED: docs/events.md is not tested, because kcat is not installed (apt install kcat).";
            System.err.println(notice); // Maven counts a skip, but does not say why.
            Assumptions.abort(notice);
        }
        Guide.read("docs/events.md").follow(terminal);
    }
}
