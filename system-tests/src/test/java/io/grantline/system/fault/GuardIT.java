package io.grantline.system.fault;

import static io.grantline.system.fault.cluster.Cluster.cluster;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fault.cluster.Healing;
import io.grantline.system.fault.cluster.Patience;
import io.grantline.system.fault.cluster.Stall;
import io.grantline.system.fault.cluster.Trap;
import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Reply;
import io.grantline.system.fixture.Sql;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The guards of a worker's commit, each met by itself in mid-transaction. */
class GuardIT {
    @RegisterExtension
    static final Healing healing = new Healing();

    private final Sql sql = cluster().sql();
    private final Player player = cluster().newPlayer();

    @Test
    void aWorkerWhoseLeaseWasTakenOverChangesNothing() {
        Call tip = player.claim("tip");
        try (var stall = new Stall(Trap.Point.LEDGER_WRITE, player)) {
            tip.noWait().send().expect(202);
            stall.awaitVictim();
            sql.run("UPDATE queue SET fence = fence + 1, due_at = 'infinity' WHERE player_id = ?", player.id());
        }
        tip.header("Prefer", "wait=1").send().expect(202);

        sql.run("UPDATE queue SET due_at = now() WHERE player_id = ?", player.id());
        Patience.finalAnswer(tip).succeeded();
        Tips.assertPaid(player, 1);
    }

    @Test
    void aPlayerIsLockedBeforeAnythingIsWritten() {
        player.claim("tip").send().succeeded();
        try (var stall = new Stall(Trap.Point.LEDGER_WRITE, player)) {
            player.claim("tip").noWait().send().expect(202);
            stall.awaitVictim();
            assertThat(sql.run("SELECT player_id FROM players WHERE player_id = ? FOR UPDATE SKIP LOCKED", player.id()))
                    .isEmpty();
        }
    }

    @Test
    void aStackThatChangedAfterItWasLoadedIsNotOverwritten() {
        player.give("{potion: 5}");
        Call split = player.split(player.stacks().get(0), 2);
        try (var stall = new Stall(Trap.Point.LEDGER_WRITE, player)) {
            split.noWait().send().expect(202);
            stall.awaitVictim();
            sql.run("UPDATE stacks SET version = version + 1 WHERE player_id = ?", player.id());
        }
        Patience.finalAnswer(split).failed(409, "version-conflict");
    }

    @Test
    void aKeyThatIsBeingCommittedIsNotStoredAgain() {
        Call tip = player.claim("tip");
        try (var stall = new Stall(Trap.Point.INTAKE_COMMIT, player)) {
            CompletableFuture<Reply> first = tip.sendAsync();
            stall.awaitVictim();
            tip.via(cluster().api(1)).send().refused(503, "unavailable");
            stall.release();
            first.join();
        }
        Patience.finalAnswer(tip).succeeded();
        Tips.assertPaid(player, 1);
    }
}
