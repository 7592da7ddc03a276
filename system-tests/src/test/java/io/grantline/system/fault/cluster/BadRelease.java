package io.grantline.system.fault.cluster;

import static io.grantline.system.fault.cluster.Cluster.cluster;
import static io.grantline.system.fault.cluster.Patience.eventually;
import static io.grantline.system.fault.cluster.Patience.finalAnswer;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Api;
import io.grantline.system.fixture.Servers;
import java.time.Duration;
import java.util.function.Consumer;

/** Stands in for a release with a bug: each attempt at one operation raises an error, until the bug is mended. */
public final class BadRelease {
    /** A row stays marked if its payout is cancelled or revoked, but is no longer owed. */
    private static final String PARKED = """
            SELECT (SELECT count(*) FROM parked)
                 + (SELECT count(*) FROM payout_chunks JOIN payouts USING (payout_id)
                    WHERE parked <> '{}' AND state IN ('RUNNING', 'PAUSED'))
            """;

    private final String operation;
    private final Consumer<String> sendVictim;
    private String victim;
    private Trap bug;

    private BadRelease(String operation, Consumer<String> sendVictim) {
        this.operation = operation;
        this.sendVictim = sendVictim;
    }

    public static BadRelease breakingAdjustments() {
        return new BadRelease(
                "adjust",
                playerId -> Patience.firstAnswer(cluster()
                                .api(0)
                                .player(playerId)
                                .adjust("{coin: 1}")
                                .noWait())
                        .expect(202));
    }

    public static BadRelease breakingPayouts() {
        return new BadRelease("payout", playerId -> {
            Api admin = cluster().api(0).admin();
            var upload = admin.post("/v1/payouts?reward=chest&reason=test").body("text/csv", "player_id\n" + playerId);
            String payoutId =
                    finalAnswer(upload).expect(201).json().required("payoutId").asText();
            finalAnswer(admin.post("/v1/payouts/" + payoutId + "/start")).ok();
        });
    }

    /** It also sends one such operation for a new player, so that there is a victim whatever the other traffic is. */
    public void deploy() {
        bug = new Trap(
                Trap.Point.LEDGER_WRITE, "", "IF NEW.operation = '" + operation + "' THEN RAISE 'a bug'; END IF");
        victim = Servers.uniqueName();
        sendVictim.accept(victim);
    }

    /** Removes the bug, once it has parked something and a later claim of the victim has passed. */
    public void mend() {
        try (Trap deployed = bug) {
            eventually(() ->
                    assertThat(cluster().sql().number(PARKED)).as("parked work").isPositive());
            finalAnswer(cluster().api(0).player(victim).claim("tip")).succeeded();
            Patience.pause(Duration.ofSeconds(3)); // The other players' requests are parked and passed too.
        }
    }

    /** Waits until nothing is parked, and the victim has been paid with nobody's help. */
    public void awaitRepair() {
        eventually(() -> {
            assertThat(cluster().sql().number(PARKED)).as("parked work").isZero();
            assertThat(cluster()
                            .sql()
                            .run("SELECT operation FROM transactions WHERE player_id = ? ORDER BY number", victim))
                    .containsExactly("claim", operation);
        });
    }

    @Override
    public String toString() {
        return "a release that breaks each " + operation;
    }
}
