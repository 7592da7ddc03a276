package io.grantline.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Json;
import io.grantline.system.fixture.Program;
import io.grantline.system.fixture.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("own-servers")
class DevTest {
    @Test
    void thePrintedCommandPaysOnceEvenAcrossAKill(@TempDir Path folder) throws IOException {
        try (var terminal = new Terminal(folder)) {
            terminal.export(Map.of("JAVA_OPTS", "-Duser.language=tr -Duser.country=TR -Duser.timezone=Asia/Kathmandu"));
            Program dev = terminal.grantline("dev").awaitOutput("curl ");
            String curl = dev.out()
                    .lines()
                    .filter(line -> line.startsWith("curl "))
                    .findFirst()
                    .orElseThrow();

            String answer = terminal.start(curl).output();
            assertThat(Json.parse(answer).path("state").asText()).isEqualTo("SUCCEEDED");
            assertThat(terminal.start(curl).output()).isEqualTo(answer);

            dev.kill();
            Program again = terminal.grantline("dev").awaitOutput("curl ");

            assertThat(terminal.start(curl).output()).isEqualTo(answer);
            String token = terminal.grantline("token --player demo").output().strip();
            assertThat(terminal.api()
                            .withToken(token)
                            .get("/v1/wallet")
                            .send()
                            .ok()
                            .path("balances"))
                    .isEqualTo(Json.parse(answer).at("/result/balances"));
            assertThat((dev.err() + again.err()).lines())
                    .as("the log, less the timeouts of a busy machine")
                    .filteredOn(line -> !line.contains("Created the topic"))
                    .allMatch(line -> line.matches("(?i).* WARN .*(timed out|timeout|expiring).*"));
        }
    }
}
