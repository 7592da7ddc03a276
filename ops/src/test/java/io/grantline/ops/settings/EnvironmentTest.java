package io.grantline.ops.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnvironmentTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(strings = {"", "\n", "\r\n"})
    void aSecretFileLosesOnlyItsLastLineBreak(String ending) throws IOException {
        Path file = Files.writeString(dir.resolve("secret"), " sécret " + ending);

        assertThat(new Environment(Map.of("GRANTLINE_TOKEN_FILE", file.toString())).secret("TOKEN"))
                .contains(" sécret ");
    }

    @Test
    void aSecretGivenTwiceIsRefusedWithoutBeingShown() {
        var environment = new Environment(Map.of("GRANTLINE_TOKEN", "hush", "GRANTLINE_TOKEN_FILE", "file"));

        assertThatThrownBy(() -> environment.secret("TOKEN"))
                .hasMessage("Both GRANTLINE_TOKEN and GRANTLINE_TOKEN_FILE are set. Keep one.");
    }

    @Test
    void aMissingOrEmptySecretFileIsNotTakenForNoSecret() throws IOException {
        Path file = dir.resolve("secret");
        var environment = new Environment(Map.of("GRANTLINE_TOKEN_FILE", file.toString()));

        assertThatThrownBy(() -> environment.secret("TOKEN")).hasMessageEndingWith("_FILE): no such file.");
        Files.writeString(file, "\n");
        assertThatThrownBy(() -> environment.secret("TOKEN")).hasMessageEndingWith("which is empty.");
    }
}
