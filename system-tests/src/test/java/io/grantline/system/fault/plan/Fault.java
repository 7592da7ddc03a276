package io.grantline.system.fault.plan;

import io.grantline.system.fault.cluster.Cluster;
import io.grantline.system.fault.cluster.Link;
import io.grantline.system.fault.cluster.Node;
import io.grantline.system.fault.cluster.Postgres;
import io.grantline.system.fault.cluster.Supervised;
import java.util.ArrayList;
import java.util.List;

/** One way to break one part, and the way to mend it. Faults of one part can't overlap. */
public record Fault(String part, String name, Runnable begin, Runnable end) {
    /** Every fault that the cluster can have. */
    static List<Fault> all(Cluster cluster) {
        var faults = new ArrayList<Fault>();
        for (Node node : cluster.nodes()) {
            Supervised process = node.process();
            faults.addAll(ofProcess(process));
            faults.add(new Fault(process.toString(), "SIGTERM", process::terminate, process::revive));
            faults.addAll(ofLink(process + " to PostgreSQL", node.database()));
        }
        faults.addAll(ofProcess(cluster.kafka()));
        faults.addAll(ofLink("the path to Kafka", cluster.kafkaLink()));
        for (int i = 0; i < 2; i++) {
            faults.addAll(ofLink("clients to intake " + i, cluster.door(i)));
        }
        // There is one server, and it matters most, so its faults come up twice as often.
        faults.addAll(ofPostgres(cluster.postgres()));
        faults.addAll(ofPostgres(cluster.postgres()));
        return faults;
    }

    private static List<Fault> ofProcess(Supervised process) {
        return List.of(
                new Fault(process.toString(), "SIGKILL", process::kill, process::revive),
                new Fault(process.toString(), "SIGSTOP", process::freeze, process::revive));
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
                new Fault("PostgreSQL", "SIGKILL", postgres::crash, postgres::heal),
                new Fault("PostgreSQL", "SIGSTOP", postgres::freeze, postgres::heal),
                new Fault("PostgreSQL", "read-only", postgres::turnReadOnly, postgres::heal),
                new Fault("PostgreSQL", "sessions ended", postgres::endSessions, () -> {}));
    }

    @Override
    public String toString() {
        return part + ": " + name;
    }
}
