package io.grantline.worker.request;

import io.grantline.economy.account.Decision;
import io.grantline.economy.operation.CampaignMatch;
import io.grantline.economy.operation.Operation;
import io.grantline.economy.operation.Terms;
import io.grantline.shared.account.Origin;
import io.grantline.shared.account.Task;
import io.grantline.shared.db.Database;
import io.grantline.shared.db.Session;
import io.grantline.shared.request.Request;
import io.grantline.worker.lease.BackOff;
import io.grantline.worker.lease.Lease;
import io.grantline.worker.ledger.Batch;
import io.grantline.worker.ledger.Engine;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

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
            List<String> playerIds = leases.stream().map(Lease::playerId).toList();
            Supplier<Batch> locking = engine.lock(session, playerIds);
            Function<List<Lease>, PendingRequests> reading =
                    PendingRequests.read(session, playerIds, requestsPerPlayer);

            Batch batch = locking.get();
            PendingRequests pending = reading.apply(leases.stream()
                    .filter(lease -> batch.holds(lease.playerId()))
                    .toList());
            List<Request> requests = pending.requests();
            List<Finished> finished = Finished.all(requests, decider.decide(session, batch, requests), batch);
            pending.finish(session, finished);
            finished.forEach(end -> batch.report(end.request(), end.decision()));

            List<Lease> locked = leases.stream()
                    .filter(lease -> !batch.holds(lease.playerId()))
                    .toList();
            return new Commit(finished, batch.entries().size(), new Leftovers(locked, pending.playersWithMore()));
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
