package io.grantline.system.fault;

import static io.grantline.system.fault.cluster.Cluster.cluster;
import static io.grantline.system.fault.cluster.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fault.cluster.Healing;
import io.grantline.system.fault.cluster.Patience;
import io.grantline.system.fault.cluster.Trap;
import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Crowd;
import io.grantline.system.fixture.OpenTransaction;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Stack;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Work that is stuck or broken holds up nobody else's. */
class BlockedWorkIT {
    private static final int BATCH = 1_000;
    private static final String PENDING = "SELECT count(*) FROM queue WHERE starts_with(player_id, ?)";

    @RegisterExtension
    static final Healing healing = new Healing();

    private final Player player = cluster().newPlayer();

    /** The workers are frozen at first, so that the locked player shares a batch with the others. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT true FROM players WHERE player_id = ? FOR UPDATE",
                "SELECT true FROM stacks WHERE player_id = ? FOR UPDATE",
                "SELECT true FROM queue WHERE player_id = ? FOR UPDATE"
            })
    void onePlayersRowsAreLockedFromOutside(String lock) {
        player.give("{potion: 1}");
        Call blocked = player.adjust("{potion: 1}");
        List<Call> others = Stream.generate(() -> cluster().newPlayer().claim("tip"))
                .limit(20)
                .toList();
        cluster().workers().forEach(worker -> worker.process().freeze());
        blocked.noWait().send().expect(202);
        Crowd.send(others.size(), i -> others.get(i).noWait());

        try (var outsider = new OpenTransaction(cluster().sql())) {
            outsider.run(lock, player.id());
            cluster().heal();
            others.forEach(other -> Patience.finalAnswer(other).succeeded());
            blocked.noWait().send().expect(202);
        }

        Patience.finalAnswer(blocked).succeeded();
        assertThat(player.stacks()).extracting(Stack::quantity).containsExactly(2L);
    }

    @Test
    void aBatchFullOfRequestsAlwaysBreaks() {
        String prefix = player.id();
        try (var trap = new Trap(Trap.Point.LEDGER_WRITE, prefix, "RAISE 'poisoned'")) {
            Crowd.send(
                            BATCH,
                            i -> cluster()
                                    .api(i % 2)
                                    .player(prefix + i)
                                    .claim("tip")
                                    .noWait())
                    .forEach(reply -> reply.expect(202));
            Tips.assertPaidToANewPlayer();
            assertThat(cluster().sql().number(PENDING, prefix)).isPositive();

            // Spares the test the back-off of the failures before the last.
            Call first = player.claim("tip");
            first.noWait().send().expect(202);
            cluster().sql().run("UPDATE queue SET failures = 9 WHERE player_id = ?", player.id());
            eventually(() -> assertThat(first.noWait().send().expect(202).json().has("parked"))
                    .isTrue());
        }
        eventually(() -> Tips.assertPaid(player, 1));
    }
}
