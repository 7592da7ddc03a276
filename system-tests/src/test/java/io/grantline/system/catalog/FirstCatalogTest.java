package io.grantline.system.catalog;

import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Guide;
import io.grantline.system.fixture.Player;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FirstCatalogTest {
    @RegisterExtension
    static final Deployment game = new Deployment().catalog("{}");

    @Test
    void theDocumentedExampleIsACatalogThatPays() throws IOException {
        Player player = game.newPlayer();
        player.claim("welcome").send().refused(404, "reward-not-found");

        game.api()
                .admin()
                .putCatalog(Guide.read("docs/catalog.md").blocks("yaml").get(0))
                .send()
                .ok();

        assertThat(player.claim("welcome").send().succeeded().path("changes")).isEqualTo(json("{coin: 500}"));
    }
}
