package io.grantline.system.fault;

import static io.grantline.system.fault.cluster.Cluster.cluster;
import static io.grantline.system.fault.cluster.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.grantline.system.fault.cluster.Healing;
import io.grantline.system.fault.cluster.Link;
import io.grantline.system.fault.cluster.Patience;
import io.grantline.system.fault.cluster.Stall;
import io.grantline.system.fault.cluster.Trap;
import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Reply;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A connection is lost around a commit, and the retry gives one grant. */
class LostConnectionIT {
    @RegisterExtension
    static final Healing healing = new Healing();

    private final Player player = cluster().newPlayer();
    private final Call tip = player.claim("tip");

    @Test
    void theReplyIsDroppedAfterTheCommit() {
        cluster().door(0).loseReplies();
        assertThatThrownBy(tip::send).hasCauseInstanceOf(IOException.class);

        assertThat(Patience.finalAnswer(tip.via(cluster().api(1))).replayed()).isTrue();
        cluster().door(0).heal();
        Tips.assertPaid(player, 1);
    }

    @Test
    void anIntakeLosesTheDatabaseBeforeItsCommit() {
        cluster().intake(0).database().cutBefore(player.id());
        tip.send().refused(503, "unavailable");
        assertThat(player.list("requests")).isEmpty();

        Patience.finalAnswer(tip).succeeded();
        Tips.assertPaid(player, 1);
    }

    @Test
    void anIntakeLosesTheDatabaseDuringItsCommit() {
        try (var stall = new Stall(Trap.Point.INTAKE_COMMIT, player)) {
            CompletableFuture<Reply> first = tip.sendAsync();
            stall.awaitVictim().database().cut();
            first.join().refused(503, "unavailable");
        }
        cluster().heal();

        assertThat(Patience.finalAnswer(tip).replayed()).isTrue();
        Tips.assertPaid(player, 1);
    }

    @ParameterizedTest
    @EnumSource(names = {"LEDGER_WRITE", "WORKER_COMMIT"})
    void aWorkerLosesTheDatabase(Trap.Point point) {
        try (var stall = new Stall(point, player)) {
            tip.noWait().send().expect(202);
            Link link = stall.awaitVictim().database();
            link.cut();
            link.heal();
        }

        Patience.finalAnswer(tip).succeeded();
        Tips.assertPaid(player, 1);
    }

    @Test
    void oneIntakesCommitStallsWhileLaterOnesPass() {
        try (var stall = new Stall(Trap.Point.INTAKE_COMMIT, player)) {
            CompletableFuture<Reply> first = tip.noWait().sendAsync();
            stall.awaitVictim();
            Patience.finalAnswer(player.claim("tip").via(cluster().api(1))).succeeded();
            stall.release();
            first.join();
        }

        eventually(() -> Tips.assertPaid(player, 2));
    }
}
