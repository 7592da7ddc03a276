package io.grantline.system.fault.plan;

import io.grantline.system.fault.cluster.Brokers;
import io.grantline.system.fault.cluster.Cluster;
import io.grantline.system.fault.cluster.Link;
import io.grantline.system.fault.cluster.Node;
import io.grantline.system.fault.cluster.Postgres;
import io.grantline.system.fault.cluster.Supervised;
import java.util.ArrayList;
import java.util.List;

/**
 * One way to break one part, and the way to mend it. Faults of one part can't overlap.
 *
 * @param end does the least that the service needs to recover
 * @param restore brings back what the service had to recover without, such as a dead broker
 */
public record Fault(String part, String name, Runnable begin, Runnable end, Runnable restore) {
    static final String POSTGRES = "PostgreSQL";
    static final String KAFKA = "Kafka";
    static final Runnable NOTHING = () -> {};

    Fault(String part, String name, Runnable begin, Runnable end) {
        this(part, name, begin, end, NOTHING);
    }

    /** Every fault that the cluster can have. */
    static List<Fault> all(Cluster cluster) {
        var faults = new ArrayList<Fault>();
        for (Node node : cluster.nodes()) {
            Supervised process = node.process();
            faults.add(new Fault(process.toString(), "SIGKILL", process::kill, process::revive));
            faults.add(new Fault(process.toString(), "SIGSTOP", process::freeze, process::revive));
            faults.add(new Fault(process.toString(), "SIGTERM", process::terminate, process::revive));
            faults.addAll(ofLink(process + " to PostgreSQL", node.database()));
        }
        Brokers kafka = cluster.kafka();
        faults.add(new Fault(KAFKA, "SIGKILL", kafka::kill, kafka::revive));
        faults.add(new Fault(KAFKA, "SIGSTOP", kafka::freeze, kafka::revive));
        faults.addAll(ofLink("the path to Kafka", cluster.kafkaLink()));
        for (int i = 0; i < 2; i++) {
            faults.addAll(ofLink("clients to intake " + i, cluster.door(i)));
        }
        // There is one primary, and it matters most, so its faults come up twice as often.
        faults.addAll(ofPostgres(cluster.postgres()));
        faults.addAll(ofPostgres(cluster.postgres()));
        if (Cluster.HEAVY) {
            faults.addAll(HeavyFaults.of(cluster));
        }
        return faults;
    }

    private static List<Fault> ofLink(String part, Link link) {
        return List.of(
                new Fault(part, "cut", link::cut, link::heal),
                new Fault(part, "stalled", link::stall, link::heal),
                new Fault(part, "black-holed", link::swallow, link::heal),
                new Fault(part, "replies lost", link::loseReplies, link::heal));
    }

    private static List<Fault> ofPostgres(Postgres postgres) {
        return List.of(
                new Fault(POSTGRES, "SIGKILL", postgres::crash, postgres::heal),
                new Fault(POSTGRES, "SIGSTOP", postgres::freeze, postgres::heal),
                new Fault(POSTGRES, "read-only", postgres::turnReadOnly, postgres::heal),
                new Fault(POSTGRES, "sessions ended", postgres::endSessions, NOTHING));
    }

    @Override
    public String toString() {
        return part + ": " + name;
    }
}
