package io.grantline.intake.player;

import static io.vertx.core.http.HttpMethod.GET;

import io.grantline.intake.http.Api;
import io.grantline.intake.http.Paging;
import io.grantline.intake.http.Query;
import io.grantline.shared.account.LedgerEntry;
import io.grantline.shared.account.TransactionDocument;
import io.grantline.shared.db.Database;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The call that reads a player's transactions. */
public final class LedgerRoutes {
    /** A payout keeps the actor and reason for its transactions. */
    private static final String LIST_NEWEST_FIRST = """
            SELECT player_id, number, at, operation, request_id, entry.payout_id, campaign, event_id, reward_id, tally_at, tally,
                   revokes, changes, balances, stacks, removed_stack_ids, inbox, shortfall,
                   coalesce(entry.actor, CASE operation WHEN 'payout' THEN payout.actor ELSE revocation_actor END) AS actor,
                   coalesce(entry.reason, payout.reason) AS reason,
                   (SELECT number FROM players WHERE player_id = entry.player_id) AS player_number,
                   (SELECT number FROM transactions
                    WHERE player_id = entry.player_id AND revokes = entry.number ORDER BY revokes) AS revoked_by
            FROM transactions AS entry
            LEFT JOIN LATERAL (SELECT * FROM payouts WHERE payout_id = entry.payout_id LIMIT 1) AS payout ON true
            WHERE player_id = ? AND number < ? AND (?::text IS NULL OR reward_id = ?)
            ORDER BY number DESC LIMIT ?
            """;

    private record Row(LedgerEntry entry, long revokedBy) {}

    private final Database database;

    public LedgerRoutes(Database database) {
        this.database = database;
    }

    public void addTo(Api api) {
        api.forPlayer(GET, "/transactions", call -> {
            Query query = call.query("reward", "limit", "after");
            Paging paging = Paging.of(query);
            return call.blocking(() -> paging.reply(
                    list(call.playerId(), query.text("reward"), paging),
                    row -> row.entry().number(),
                    row -> TransactionDocument.of(row.entry(), row.revokedBy(), call.isStaff())));
        });
    }

    private List<Row> list(String playerId, @Nullable String rewardId, Paging paging) {
        return database.query(
                LIST_NEWEST_FIRST,
                row -> new Row(LedgerEntry.read(row), row.getLong("revoked_by")),
                playerId,
                paging.below(),
                rewardId,
                rewardId,
                paging.rowsToFetch());
    }
}
