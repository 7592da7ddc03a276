package io.grantline.system.fault.plan;

import static io.grantline.system.fault.plan.Fault.KAFKA;
import static io.grantline.system.fault.plan.Fault.NOTHING;
import static io.grantline.system.fault.plan.Fault.POSTGRES;

import io.grantline.system.fault.cluster.BadRelease;
import io.grantline.system.fault.cluster.Brokers;
import io.grantline.system.fault.cluster.Cluster;
import io.grantline.system.fault.cluster.Node;
import io.grantline.system.fault.cluster.Postgres;
import io.grantline.system.fault.cluster.Supervised;
import java.util.ArrayList;
import java.util.List;

/** The faults that only the long run has time for. */
final class HeavyFaults {
    private HeavyFaults() {}

    static List<Fault> of(Cluster cluster) {
        var faults = new ArrayList<Fault>();
        Postgres postgres = cluster.postgres();
        // Twice, so that each server gets its turn.
        faults.add(new Fault(POSTGRES, "failover", postgres::crash, postgres::promoteStandby, postgres::heal));
        faults.add(new Fault(POSTGRES, "failover", postgres::crash, postgres::promoteStandby, postgres::heal));
        faults.addAll(ofBrokers(cluster.kafka()));
        // They are installed in the database, so they can't overlap its faults.
        for (BadRelease release : List.of(BadRelease.breakingAdjustments(), BadRelease.breakingPayouts())) {
            faults.add(new Fault(POSTGRES, release.toString(), release::deploy, release::mend, release::awaitRepair));
        }
        if (Supervised.canShiftClocks()) {
            faults.addAll(ofClock(cluster.intake(0), 1, -31));
            faults.addAll(ofClock(cluster.intake(1), -1, 31));
            faults.addAll(ofClock(cluster.workers().get(0), 31, -1));
            faults.addAll(ofClock(cluster.workers().get(1), -31, 1));
        } else {
            System.err.println("SKIPPED: the faults of wrong clocks need faketime.");
        }
        return faults;
    }

    private static List<Fault> ofBrokers(Brokers kafka) {
        return kafka.each().stream()
                .map(broker -> new Fault(KAFKA, "one broker killed", broker::kill, NOTHING, broker::revive))
                .toList();
    }

    private static List<Fault> ofClock(Node node, Integer... shiftsInDays) {
        Supervised process = node.process();
        return List.of(shiftsInDays).stream()
                .map(days -> new Fault(
                        process.toString(),
                        "clock wrong by " + days + " days",
                        () -> process.restartWithClockAhead(days),
                        NOTHING,
                        () -> process.restartWithClockAhead(0)))
                .toList();
    }
}
