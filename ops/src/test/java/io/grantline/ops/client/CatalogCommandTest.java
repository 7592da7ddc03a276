package io.grantline.ops.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.grantline.ops.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogCommandTest {
    @Test
    void theExampleIsValid() {
        assertThat(Run.of("catalog", "check", "--json", "../examples/catalog.yaml"))
                .isEqualTo(new Run(0, "{\"valid\":true}\n", ""));
    }

    @Test
    void everyFaultIsNamed(@TempDir Path dir) throws IOException {
        Path file = Files.writeString(dir.resolve("catalog.yaml"), """
                currencies: {coin: {}}
                rewards:
                  one: {gives: {coins: 1}}
                  two: {gives: {coin: 1}, claimabel: true}
                """);

        Run run = Run.of("catalog", "check", "--json", file.toString());

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("rewards.one.gives.coins: ", "rewards.two.claimabel: ");
        assertThat(new ObjectMapper().readTree(run.out()).path("code").asText()).isEqualTo("invalid-catalog");
    }
}
