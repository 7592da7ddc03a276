package io.grantline.system.payout;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Guide;
import io.grantline.system.fixture.Terminal;
import io.grantline.system.fixture.Tokens;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The guides use different players and rewards, so they can be followed one after another, as a reader may. */
class PayoutGuidesTest {
    @RegisterExtension
    static final Deployment game = new Deployment()
            .catalog(Assertions.contentOf(
                    Terminal.CHECKOUT.resolve("examples/catalog.yaml").toFile(), UTF_8));

    @ParameterizedTest
    @ValueSource(strings = {"outage-compensation", "season-pass", "correcting-a-payout", "moving-a-game-in"})
    void printsWhatItPromises(String guide, @TempDir Path folder) throws IOException {
        URI address = game.api().address();
        try (var terminal = new Terminal(folder)
                .export(game.environment())
                .export(Map.of(
                        "GRANTLINE_PORT",
                        Integer.toString(address.getPort()),
                        "GRANTLINE_URL",
                        address.toString(),
                        "GRANTLINE_TOKEN",
                        Tokens.staff("admin")))) {
            Guide.read("docs/guides/" + guide + ".md").follow(terminal);
        }
    }
}
