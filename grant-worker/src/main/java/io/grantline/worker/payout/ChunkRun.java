package io.grantline.worker.payout;

import static java.util.Objects.requireNonNullElse;

import io.grantline.economy.account.Decision;
import io.grantline.economy.json.Json;
import io.grantline.economy.operation.Operation;
import io.grantline.economy.operation.Terms;
import io.grantline.shared.account.Origin;
import io.grantline.shared.account.Task;
import io.grantline.shared.background.Bisection;
import io.grantline.shared.db.Database;
import io.grantline.shared.db.Session;
import io.grantline.shared.payout.Chunk;
import io.grantline.shared.payout.Payout;
import io.grantline.shared.payout.PayoutProgress;
import io.grantline.shared.payout.PayoutRow;
import io.grantline.worker.lease.BackOff;
import io.grantline.worker.ledger.Batch;
import io.grantline.worker.ledger.Engine;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One pass over a leased chunk: usually one commit, and more if it was too slow or a bad row has to be set apart. */
final class ChunkRun {
    private static final String SAVE_PROGRESS =
            "UPDATE payouts SET state = ?::payout_state, progress = ?::json WHERE payout_id = ?";

    private final Database database;
    private final Engine engine;
    private final ChunkLeases leases;
    private final ChunkLease lease;
    private final PayoutMetrics metrics;
    private final Payout payout;
    private final String outcomeToWorkOn;
    private Chunk chunk;
    private boolean stopped;
    private @Nullable RuntimeException rowFault;

    ChunkRun(Database database, Engine engine, ChunkLeases leases, ChunkLease lease, PayoutMetrics metrics) {
        this.database = database;
        this.engine = engine;
        this.leases = leases;
        this.lease = lease;
        this.metrics = metrics;
        this.payout = lease.payout();
        this.outcomeToWorkOn = payout.revocation() == null ? PayoutRow.PENDING : PayoutRow.GRANTED;
        this.chunk = lease.chunk();
    }

    /** Works on every row whose player is free, and gives the rest back. Returns what broke, if a row did. */
    Optional<RuntimeException> run() {
        try {
            for (List<PayoutRow> part : lease.parts(chunk.rowsThatAre(outcomeToWorkOn))) {
                Bisection.run(part, rows -> commit(session -> apply(session, rows)), this::onBadRow);
            }
        } finally {
            if (hasWorkLeft(chunk)) {
                leases.release(lease, rowFault != null);
            }
        }
        return Optional.ofNullable(rowFault);
    }

    /** A grant is failed in the end. A revocation is retried for good, so that no payout is called revoked wrongly. */
    private void onBadRow(PayoutRow row, RuntimeException fault) {
        rowFault = fault;
        if (row.outcome().equals(PayoutRow.PENDING) && lease.failures() + 1 >= BackOff.MAX_FAILURES) {
            commit(session -> Map.of(row, BackOff.GAVE_UP));
        }
    }

    private Map<PayoutRow, Decision> apply(Session session, List<PayoutRow> rows) {
        Batch batch = engine.lock(session, Chunk.playerIds(rows)).get();
        List<PayoutRow> free =
                rows.stream().filter(row -> batch.holds(row.playerId())).toList();
        Terms terms = new Terms(
                engine.catalog(session, payout.catalogVersion()), requireNonNullElse(payout.startedAt(), batch.at()));
        Iterator<Decision> decisions = batch.apply(
                        free.stream().map(row -> task(row, batch, terms)).toList())
                .iterator();
        Map<PayoutRow, Decision> decided = new HashMap<>();
        free.forEach(row -> decided.put(row, decisions.next()));
        return decided;
    }

    /** The actor and the reason stay on the payout, not on each of its transactions. */
    private Task task(PayoutRow row, Batch batch, Terms terms) {
        Payout.RevocationOptions revocation = payout.revocation();
        Operation operation = revocation == null
                ? row.grant(payout.recordOnly())
                : row.revoke(batch.account(row.playerId()), revocation);
        return new Task(row.playerId(), operation, terms, Origin.ofPayout(operation.kind(), payout.payoutId()));
    }

    private void commit(Function<Session, Map<PayoutRow, Decision>> work) {
        if (stopped) {
            return;
        }
        try {
            PayoutProgress change = PayoutProgress.none();
            chunk = database.transact(session -> save(session, work.apply(session), change));
            metrics.count(change);
        } catch (Overtaken e) {
            stopped = true;
        }
    }

    private Chunk save(Session session, Map<PayoutRow, Decision> decided, PayoutProgress change) {
        Chunk after = new Chunk(
                chunk.payoutId(),
                chunk.rows().stream()
                        .map(row -> {
                            Decision decision = decided.get(row);
                            return decision == null ? row : change.record(row, decision);
                        })
                        .toList());
        leases.save(session, lease, after, hasWorkLeft(after));
        session.beforeCommit(() -> addIfStateStands(session, change));
        return after;
    }

    /** Comes last in the transaction, because every chunk of the payout waits for this lock. */
    private void addIfStateStands(Session session, PayoutProgress change) {
        Payout current = Payout.lock(session, payout.payoutId()).orElseThrow();
        if (current.state() != payout.state()) {
            throw new Overtaken();
        }
        current.progress().add(change);
        session.execute(
                SAVE_PROGRESS,
                current.state().settled(current.progress()).name(),
                Json.write(current.progress()),
                payout.payoutId());
    }

    private boolean hasWorkLeft(Chunk state) {
        return state.count(outcomeToWorkOn) > 0;
    }
}
