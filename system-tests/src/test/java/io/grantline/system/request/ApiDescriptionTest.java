package io.grantline.system.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Api;
import io.grantline.system.fixture.ApiDescription;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Reply;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ApiDescriptionTest {
    @RegisterExtension
    static final Deployment game = new Deployment();

    @Test
    void theDescriptionIsServedWithoutAToken() {
        assertThat(game.api().get("/openapi.yaml").send().expect(200).text()).startsWith("openapi: 3.1");
    }

    @Test
    void aReplyThatIsNotAsDescribedIsNoticed() {
        Reply inventory = game.newPlayer().get("inventory").send();

        assertThatThrownBy(() -> ApiDescription.check("GET", "/v1/wallet", inventory))
                .hasMessageContainingAll("required property 'balances'", "'stacks' is not defined");
        assertThatThrownBy(() -> ApiDescription.check("GET", "/v1/treasure", inventory))
                .hasMessageContaining("not in openapi.yaml");
    }

    @Test
    void everyOperationExistsAndAsksForTheTokenThatItIsSaidTo() {
        List<String> scopes = List.of("none", "read", "grant", "admin");
        Api player = game.newPlayer().api();
        ApiDescription.paths()
                .forEachEntry((path, operations) -> operations.forEachEntry((method, operation) -> {
                    Function<Api, Reply> call =
                            api -> api.call(method.toUpperCase(Locale.ROOT), path.replaceAll("\\{\\w+}", "x"))
                                    .send();
                    JsonNode security = operation.at("/security/0");
                    if (security.isMissingNode()) {
                        return;
                    }
                    call.apply(game.api()).refused(401, "unauthenticated");
                    if (security.has("player")) {
                        call.apply(game.api().admin()).refused(401, "unauthenticated");
                        assertThat(call.apply(player).status()).as(path).isNotIn(401, 403, 405);
                        return;
                    }
                    call.apply(player).refused(401, "unauthenticated");
                    int needed = scopes.indexOf(security.at("/staff/0").asText());
                    call.apply(game.api().staff(scopes.get(needed - 1))).refused(403, "forbidden");
                    for (String scope : scopes.subList(needed, scopes.size())) {
                        assertThat(call.apply(game.api().staff("openid " + scope))
                                        .status())
                                .as(path)
                                .isNotIn(401, 403, 405);
                    }
                }));
    }
}
