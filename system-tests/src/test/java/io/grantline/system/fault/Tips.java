package io.grantline.system.fault;

import static io.grantline.system.fault.cluster.Cluster.cluster;
import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fault.cluster.Patience;
import io.grantline.system.fixture.Player;
import java.util.List;

/** The tip pays one coin and has no limit, so nothing but the request protocol keeps it from being paid twice. */
final class Tips {
    private Tips() {}

    static void assertPaid(Player player, int times) {
        for (String list : List.of("requests", "transactions")) {
            assertThat(Patience.finalAnswer(player.get(list)).ok().path("items"))
                    .as(list)
                    .hasSize(times);
        }
        assertThat(Patience.finalAnswer(player.get("wallet")).ok()).isEqualTo(json("{balances: {coin: %s}}", times));
    }

    static void assertPaidToANewPlayer() {
        Player player = cluster().newPlayer();
        Patience.finalAnswer(player.claim("tip")).succeeded();
        assertPaid(player, 1);
    }
}
