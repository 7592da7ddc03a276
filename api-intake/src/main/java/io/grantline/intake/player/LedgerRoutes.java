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
    /**
     * The next 1,001 transactions fill any page, unless it is of a reward that is rare among them. The rest then comes
     * from that reward's index, not from a walk through the whole ledger. A payout keeps its transactions' actor and reason.
     */
    private static final String LIST_NEWEST_FIRST = """
            WITH wanted AS MATERIALIZED (
                SELECT player_id, number AS player_number, least(?, transaction_count + 1) AS below,
                       ?::text AS reward_id, ?::integer AS page
                FROM players WHERE player_id = ?),
            near AS MATERIALIZED (
                SELECT entry.* FROM wanted, LATERAL (
                    SELECT * FROM transactions
                    WHERE player_id = wanted.player_id AND number BETWEEN below - 1001 AND below - 1
                      AND (wanted.reward_id IS NULL OR reward_id = wanted.reward_id)
                    ORDER BY number DESC LIMIT page) AS entry),
            far AS (
                SELECT entry.* FROM wanted, LATERAL (
                    SELECT * FROM (SELECT * FROM transactions WHERE reward_id = wanted.reward_id AND player_id = wanted.player_id
                                   ORDER BY tally_at) AS of_reward
                    WHERE number + 1001 < below
                    ORDER BY number DESC LIMIT page - (SELECT count(*) FROM near)) AS entry)
            SELECT player_id, number, at, operation, request_id, entry.payout_id, campaign, event_id, reward_id, tally_at, tally,
                   revokes, changes, balances, stacks, removed_stack_ids, inbox, shortfall,
                   coalesce(entry.actor, CASE operation WHEN 'payout' THEN payout.actor ELSE revocation_actor END) AS actor,
                   coalesce(entry.reason, payout.reason) AS reason,
                   (SELECT player_number FROM wanted) AS player_number,
                   (SELECT number FROM transactions
                    WHERE player_id = entry.player_id AND revokes = entry.number ORDER BY revokes) AS revoked_by
            FROM (TABLE near UNION ALL TABLE far) AS entry
            LEFT JOIN LATERAL (SELECT * FROM payouts WHERE payout_id = entry.payout_id LIMIT 1) AS payout ON true
            ORDER BY number DESC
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
                paging.below(),
                rewardId,
                paging.rowsToFetch(),
                playerId);
    }
}
