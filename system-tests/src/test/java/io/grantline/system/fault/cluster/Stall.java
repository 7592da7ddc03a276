package io.grantline.system.fault.cluster;

import static io.grantline.system.fault.cluster.Cluster.cluster;
import static org.awaitility.Awaitility.await;

import io.grantline.system.fixture.OpenTransaction;
import io.grantline.system.fixture.Player;
import java.time.Duration;

/** Holds the first transaction that reaches a point for one player. Later ones pass. */
public final class Stall implements AutoCloseable {
    private static final String WAIT_ONCE = "IF nextval('strikes') = 1 THEN PERFORM pg_advisory_xact_lock(5); END IF";
    private static final String PORT_OF_WAITER =
            "SELECT client_port FROM pg_stat_activity WHERE application_name = 'trapped' AND wait_event = 'advisory'";

    private final OpenTransaction gate = new OpenTransaction(cluster().sql()).run("SELECT pg_advisory_xact_lock(5)");
    private final Trap trap;

    public Stall(Trap.Point point, Player player) {
        trap = new Trap(point, player.id(), WAIT_ONCE);
    }

    /** Waits until a transaction is held, and returns the process that it belongs to. */
    public Node awaitVictim() {
        int port = Integer.parseInt(await().atMost(Duration.ofMinutes(1))
                .until(() -> cluster().sql().run(PORT_OF_WAITER), ports -> !ports.isEmpty())
                .get(0));
        return cluster().nodes().stream()
                .filter(node -> node.database().carries(port))
                .findAny()
                .orElseThrow();
    }

    public void release() {
        gate.close();
    }

    @Override
    public void close() {
        release();
        trap.close();
    }
}
