package io.grantline.intake.payout;

import io.grantline.economy.json.Json;
import io.grantline.economy.problem.Code;
import io.grantline.economy.problem.ProblemException;
import io.grantline.intake.http.Paging;
import io.grantline.intake.request.Digest;
import io.grantline.shared.db.Database;
import io.grantline.shared.db.Session;
import io.grantline.shared.payout.Payout;
import java.util.List;
import java.util.Optional;

/** Stores and finds payouts. */
public final class PayoutStore {
    private static final String INSERT_IF_KEY_IS_NEW = """
            INSERT INTO payouts (payout_id, created_at, catalog_version, record_only, key_digest, fingerprint,
                                 actor, reason, summary, progress)
            VALUES (?, from_millis(?), ?, ?, ?, ?, ?, ?, ?::json, ?::json)
            ON CONFLICT (key_digest) DO NOTHING
            """;

    private static final String FIND_BY_KEY = "SELECT *, fingerprint = ? AS same FROM payouts WHERE key_digest = ?";
    private static final String HAS_KEY = "SELECT FROM payouts WHERE key_digest = ?";
    private static final String FIND = "SELECT * FROM payouts WHERE payout_id = ?";
    private static final String LIST_NEWEST_FIRST =
            "SELECT * FROM payouts WHERE payout_id < ? ORDER BY payout_id DESC LIMIT ?";

    private final Database database;

    public PayoutStore(Database database) {
        this.database = database;
    }

    static void insertIfKeyIsNew(Session session, Payout payout, Digest key, Digest fingerprint) {
        session.execute(
                INSERT_IF_KEY_IS_NEW,
                payout.payoutId(),
                payout.createdAt().toEpochMilli(),
                payout.catalogVersion(),
                payout.recordOnly(),
                key.bytes(),
                fingerprint.bytes(),
                payout.actor(),
                payout.reason(),
                Json.write(payout.summary()),
                Json.write(payout.progress()));
    }

    boolean hasKey(Digest key) {
        return !database.query(HAS_KEY, row -> true, (Object) key.bytes()).isEmpty();
    }

    /** Returns the payout of a stored key, or throws if the key was used for another file or other options. */
    Payout byKey(Digest key, Digest fingerprint) {
        return database.query(
                        FIND_BY_KEY,
                        row -> row.getBoolean("same") ? Optional.of(Payout.read(row)) : Optional.<Payout>empty(),
                        fingerprint.bytes(),
                        key.bytes())
                .get(0)
                .orElseThrow(
                        () -> Code.IDEMPOTENCY_KEY_REUSED.exception(
                                "This Idempotency-Key was used for another file or other options. Use a new key for a new payout."));
    }

    Payout get(long payoutId) {
        return database.query(FIND, Payout::read, payoutId).stream().findFirst().orElseThrow(PayoutStore::notFound);
    }

    List<Payout> list(Paging paging) {
        return database.query(LIST_NEWEST_FIRST, Payout::read, paging.below(), paging.rowsToFetch());
    }

    static ProblemException notFound() {
        return Code.NOT_FOUND.exception(
                "There is no such payout. An id looks like pay_1; 'grantline payout status' and GET /v1/payouts list them.");
    }
}
