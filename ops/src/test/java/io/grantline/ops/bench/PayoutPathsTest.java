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
import org.junit.jupiter.api.Test;

class PayoutPathsTest {
    private static final int PLAYERS = 300;

    @Test
    void everyPathLeavesTheLedgerAsExpectedAndADifferenceIsNoticed() throws Exception {
        ObjectNode catalog = JsonNodeFactory.instance.objectNode();
        Claims.describe(catalog, PLAYERS);
        PayoutReward.describe(catalog);
        try (var lifetime = new Lifetime()) {
            Rig rig = Rig.start(lifetime, CatalogSource.parse(catalog.toString().getBytes(UTF_8)));
            var paths = new PayoutPaths(rig, PLAYERS, new Progress(new PrintWriter(Writer.nullWriter()), lifetime));
            var claims = new Claims(new Players(PLAYERS, rig.players()));
            Connection database = lifetime.own(rig.connect());
            assertThat(paths.check(database)).isEqualTo(new LedgerCheck(0, 0, 0));

            paths.upload();
            paths.export();
            paths.revoke();
            paths.payItem();
            Measurement live = paths.payBesideClaims(claims);

            assertThat(paths.check(database)).isEqualTo(new LedgerCheck(5 * PLAYERS, 5 * PLAYERS, 0));
            database.createStatement().execute("DELETE FROM stacks WHERE player_id = 'player-1'");
            database.createStatement()
                    .execute("UPDATE players SET balances = balances || '{\"gem\": 1}' WHERE player_id = 'player-2'");
            assertThat(paths.check(database).playersAmiss()).isEqualTo(2);
            assertThat(live.latencyNanos().getTotalCount())
                    .isPositive()
                    .isEqualTo(LedgerCheck.of(database, claims.paidByPlayer()).transactions());
        }
    }
}
