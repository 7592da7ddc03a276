package io.grantline.worker.request;

import io.grantline.shared.background.Bisection;
import io.grantline.shared.background.FaultLog;
import io.grantline.shared.db.Database;
import io.grantline.shared.db.Session;
import io.grantline.shared.request.ParkedRequests;
import io.grantline.shared.request.RequestRef;
import io.grantline.worker.lease.BackOff;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Tries parked requests again now and then, so that a mended release finishes them. */
public final class ParkedRetrier {
    private static final int DUE_IN_PASS = 100;

    /** A player's other parked requests are tried with the one that is due, so that they keep their order. */
    private static final int MAX_OF_ONE_PLAYER = 1_000;

    private static final int MAX_IN_COMMIT = 500;
    private static final Duration REST_WHEN_IDLE = Duration.ofSeconds(1);

    private final Database database;
    private final RequestApplier applier;
    private final FaultLog faults = new FaultLog("A parked request");
    private volatile long parked;

    public ParkedRetrier(Database database, RequestApplier applier, MeterRegistry metrics) {
        this.database = database;
        this.applier = applier;
        Gauge.builder("grantline.parked.requests", () -> parked)
                .description("Requests that are set aside for breaking workers, in the whole deployment")
                .register(metrics);
    }

    public void measure() {
        parked = database.transact(ParkedRequests::count);
    }

    /** Returns how long to rest. */
    public Duration pass() {
        long startNanos = System.nanoTime();
        List<RequestRef> due = database.transact(ParkedRetrier::takeDue);
        List<RequestRef> stillBroken = new ArrayList<>();
        for (int from = 0; from < due.size(); from += MAX_IN_COMMIT) {
            Bisection.run(
                    due.subList(from, Math.min(due.size(), from + MAX_IN_COMMIT)),
                    applier::applyParked,
                    (request, fault) -> {
                        faults.report(fault);
                        stillBroken.add(request);
                    });
        }
        if (due.isEmpty()) {
            return REST_WHEN_IDLE;
        }
        return stillBroken.isEmpty() ? Duration.ZERO : BackOff.restAfter(startNanos);
    }

    private static List<RequestRef> takeDue(Session session) {
        Set<String> playerIds = ParkedRequests.takeDue(session, DUE_IN_PASS, BackOff.LONGEST_WHEN_PARKED);
        return playerIds.isEmpty() ? List.of() : ParkedRequests.ofPlayers(session, playerIds, MAX_OF_ONE_PLAYER);
    }
}
