package io.grantline.ops.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.grantline.economy.catalog.CatalogSource;
import io.grantline.ops.server.Lifetime;
import java.io.PrintWriter;
import java.io.Writer;
import java.sql.Connection;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LedgerCheckTest {
    private static final int PLAYERS = 200;

    @Test
    void passesARealLoadAndNoticesEachKindOfDifference() throws Exception {
        ObjectNode catalog = JsonNodeFactory.instance.objectNode();
        Claims.describe(catalog, PLAYERS);
        try (var lifetime = new Lifetime()) {
            Rig rig = Rig.start(lifetime, CatalogSource.parse(catalog.toString().getBytes(UTF_8)));
            var claims = new Claims(new Players(PLAYERS, rig.players()));
            var plan = new Load.Plan(8, Duration.ZERO, Duration.ofSeconds(1));
            Load.measure(
                    "claims", rig.port(), plan, claims, new Progress(new PrintWriter(Writer.nullWriter()), lifetime));
            Connection database = lifetime.own(rig.connect());
            Map<String, Integer> paid = claims.paidByPlayer();

            LedgerCheck check = LedgerCheck.of(database, paid);
            assertThat(check.matches()).isTrue();
            assertThat(check.transactions()).isEqualTo(check.replies()).isGreaterThanOrEqualTo(plan.connections());

            assertThat(LedgerCheck.of(database, Map.of()).playersAmiss())
                    .as("paid, but never told")
                    .isEqualTo(paid.size());

            int served = paid.size();
            paid.put("stranger", 1);
            assertThat(LedgerCheck.of(database, paid).playersAmiss())
                    .as("told, but never paid")
                    .isOne();

            database.createStatement().execute("UPDATE players SET balances = jsonb_build_object('coin', 1)");
            assertThat(LedgerCheck.of(database, paid).playersAmiss())
                    .as("wrong wallets")
                    .isEqualTo(served + 1);
        }
    }
}
