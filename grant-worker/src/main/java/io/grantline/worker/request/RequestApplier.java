package io.grantline.worker.request;

import static java.util.Objects.requireNonNull;

import io.grantline.economy.account.Decision;
import io.grantline.economy.operation.CampaignMatch;
import io.grantline.economy.operation.Operation;
import io.grantline.economy.operation.Terms;
import io.grantline.shared.account.Origin;
import io.grantline.shared.db.Database;
import io.grantline.shared.db.Session;
import io.grantline.shared.request.Request;
import io.grantline.shared.request.State;
import io.grantline.worker.lease.BackOff;
import io.grantline.worker.lease.Lease;
import io.grantline.worker.ledger.Batch;
import io.grantline.worker.ledger.Engine;
import io.grantline.worker.ledger.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Applies leased players' requests. The ledger, the holdings and the outcomes share one commit. */
public final class RequestApplier {
    /** A request whose rows stay locked comes back again and again, and must cost the thread little each time. */
    private static final String WAIT_BRIEFLY_FOR_LOCKS = "SET LOCAL lock_timeout = '250ms'";

    /** The work that a batch left: players whom others had locked, and players with more requests than it took. */
    record Leftovers(List<Lease> locked, List<String> withMoreRequests) {}

    private record Commit(List<Finished> finished, int transactions, Leftovers leftovers) {}

    private interface Decider {
        List<Decision> decide(Session session, Batch batch, List<Request> requests);
    }

    private final Database database;
    private final Engine engine;
    private final Announcer announcer;

    public RequestApplier(Database database, Engine engine, Announcer announcer) {
        this.database = database;
        this.engine = engine;
        this.announcer = announcer;
    }

    Leftovers apply(List<Lease> leases, int requestsPerPlayer) {
        return finish(
                leases,
                requestsPerPlayer,
                (session, batch, requests) -> batch.apply(
                        requests.stream().map(request -> task(session, request)).toList()));
    }

    /** Fails the leased request without applying it. */
    Leftovers giveUp(Lease lease) {
        return finish(List.of(lease), 1, (session, batch, requests) -> {
            if (requests.stream().anyMatch(request -> !request.ref().equals(lease.oldest()))) {
                throw new IllegalStateException("An older request has been committed since the lease, and goes first");
            }
            return Collections.nCopies(requests.size(), BackOff.GAVE_UP);
        });
    }

    private Leftovers finish(List<Lease> leases, int requestsPerPlayer, Decider decider) {
        Commit commit = database.transact(session -> {
            if (leases.stream().allMatch(Lease::isRepeat)) {
                session.execute(WAIT_BRIEFLY_FOR_LOCKS);
            }
            Batch batch =
                    engine.lock(session, leases.stream().map(Lease::playerId).toList());
            Map<Boolean, List<Lease>> byLockHeld = leases.stream()
                    .collect(Collectors.partitioningBy(
                            lease -> batch.lockedPlayerIds().contains(lease.playerId())));
            PendingRequests pending =
                    PendingRequests.read(session, requireNonNull(byLockHeld.get(true)), requestsPerPlayer);

            List<Request> requests = pending.requests();
            Iterator<Decision> decisions =
                    decider.decide(session, batch, requests).iterator();
            List<Finished> finished = new ArrayList<>();
            requests.forEach(request -> finished.add(Finished.of(request, decisions.next(), batch.at())));
            pending.finish(session, finished);
            finished.forEach(end -> batch.counts()
                    .request(end.request(), end.decision(), end.outcome().finishedAt()));
            finished.stream()
                    .filter(end -> end.outcome().state() == State.FAILED)
                    .forEach(end -> batch.publishFailure(end.request().finished(end.outcome())));
            return new Commit(
                    finished,
                    batch.entries().size(),
                    new Leftovers(requireNonNull(byLockHeld.get(false)), pending.playersWithMore()));
        });
        announcer.announce(commit.finished(), commit.transactions());
        return commit.leftovers();
    }

    private Task task(Session session, Request request) {
        Operation operation = request.operation().read(request.input());
        CampaignMatch match = operation instanceof CampaignMatch matched ? matched : null;
        return new Task(
                request.ref().playerId(),
                operation,
                new Terms(engine.catalog(session, request.catalogVersion()), request.effectiveAt()),
                new Origin(
                        request.operation(),
                        request.ref().requestId(),
                        0,
                        request.actor(),
                        request.reason(),
                        match == null ? null : match.campaign(),
                        match == null ? null : match.eventId()));
    }
}
