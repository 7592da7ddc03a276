package io.grantline.system.access;

import static io.grantline.system.fixture.Json.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Api;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import java.net.URLEncoder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlayerIdsTest {
    @RegisterExtension
    static final Deployment game = new Deployment();

    @ParameterizedTest
    @ValueSource(strings = {"ab+c/d9==", "+/../wallet", "=1+2"})
    void anIdInBase64IsOnePlayerEverywhere(String id) {
        Api admin = game.api().admin();
        Player own = game.api().player(id);
        String encoded = URLEncoder.encode(id, UTF_8);
        Player byStaff = new Player(id, admin, "/v1/players/" + encoded + "/");

        String location = game.withoutWorkers(() -> byStaff.claim("tip")
                .noWait()
                .send()
                .expect(202)
                .header("Location")
                .orElseThrow());
        JsonNode request =
                admin.get(location).header("Prefer", "wait=30").send().ok();
        JsonNode payout = admin.post("/v1/payouts?reward=tip&skipInvalid=true")
                .body("text/csv", "player_id\n" + id + "\nN/A\n1/2/2027\n")
                .send()
                .expect(201)
                .json();
        String rows = "/v1/payouts/" + payout.required("payoutId").asText() + "/rows?";

        assertThat(request.path("playerId").asText()).isEqualTo(id);
        assertThat(own.balances()).isEqualTo(json("{coin: 1}"));
        assertThat(new Player(id, admin, byStaff.root().replace("%2B", "+")).balances())
                .isEqualTo(own.balances());
        assertThat(admin.get(rows + "outcome=invalid").send().text()).contains("N/A", "1/2/2027");
        assertThat(admin.get(rows + "player=" + encoded).send().text())
                .contains(id + ",tip,pending")
                .doesNotContain(",=", ",+");
    }
}
