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
     * A reward that the player has had under 1,000 times is read from its own index, which the order by {@code tally_at}
     * picks. A walk could go through the whole ledger without filling a page of it. A payout keeps the actor and reason
     * for its transactions.
     */
    private static final String LIST_NEWEST_FIRST = """
            WITH page AS MATERIALIZED (
                SELECT CASE WHEN reward IS NOT NULL
                             AND (SELECT true FROM transactions WHERE reward_id = reward AND player_id = player
                                  ORDER BY tally_at OFFSET 999 LIMIT 1) IS NULL
                       THEN ARRAY(SELECT ctid FROM (SELECT ctid, number FROM transactions
                                                    WHERE reward_id = reward AND player_id = player
                                                    ORDER BY tally_at OFFSET 0) AS of_reward
                                  WHERE number < below ORDER BY number DESC LIMIT size)
                       ELSE ARRAY(SELECT ctid FROM transactions
                                  WHERE player_id = player AND number < below AND (reward IS NULL OR reward_id = reward)
                                  ORDER BY number DESC LIMIT size) END AS places,
                       (SELECT number FROM players WHERE player_id = player) AS player_number
                FROM (VALUES (?::text, ?::text, ?::bigint, ?::integer)) AS wanted (player, reward, below, size))
            SELECT player_id, player_number, number, at, operation, request_id, entry.payout_id, campaign, event_id, reward_id,
                   tally_at, tally, revokes, changes, balances, stacks, removed_stack_ids, inbox, shortfall,
                   coalesce(entry.actor, CASE operation WHEN 'payout' THEN payout.actor ELSE revocation_actor END) AS actor,
                   coalesce(entry.reason, payout.reason) AS reason,
                   (SELECT number FROM transactions
                    WHERE player_id = entry.player_id AND revokes = entry.number ORDER BY revokes) AS revoked_by
            FROM page, LATERAL (SELECT * FROM transactions WHERE ctid = ANY (places) LIMIT cardinality(places)) AS entry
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
                    list(call.playerId(), query.catalogName("reward"), paging),
                    row -> row.entry().number(),
                    row -> TransactionDocument.of(row.entry(), row.revokedBy(), call.isStaff())));
        });
    }

    private List<Row> list(String playerId, @Nullable String rewardId, Paging paging) {
        return database.query(
                LIST_NEWEST_FIRST,
                row -> new Row(LedgerEntry.read(row), row.getLong("revoked_by")),
                playerId,
                rewardId,
                paging.below(),
                paging.rowsToFetch());
    }
}
