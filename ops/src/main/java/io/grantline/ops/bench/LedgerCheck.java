package io.grantline.ops.bench;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/**
 * The ledger and the wallets, held against the replies, player by player.
 *
 * @param replies claims and payout rows that were answered as done
 * @param transactions those in the ledger
 * @param playersAmiss players whose transactions or coins are not what their replies said
 */
record LedgerCheck(long replies, long transactions, long playersAmiss) {
    private static final int FETCH_ROWS = 10_000;
    private static final String CLAIMS_AND_COINS_BY_PLAYER = """
            SELECT player_id, coalesce(claims, 0) AS claims, coalesce((balances ->> ?)::bigint, 0) AS coins
            FROM (SELECT player_id, count(*) AS claims FROM transactions
                  WHERE starts_with(reward_id, ?) GROUP BY player_id) ledger
            FULL JOIN players USING (player_id)
            """;

    static LedgerCheck of(Connection database, Map<String, Integer> paidByPlayer) throws SQLException {
        return of(database, paidByPlayer, Claims.REWARD_PREFIX, Claims.CURRENCY, Claims.AMOUNT);
    }

    /** For rewards whose ids share a prefix, and that alone give a currency, each the same amount of it. */
    static LedgerCheck of(
            Connection database, Map<String, Integer> paidByPlayer, String rewardPrefix, String currency, int amount)
            throws SQLException {
        Map<String, Integer> unmatched = new HashMap<>(paidByPlayer);
        long transactions = 0;
        long amiss = 0;
        // The driver streams rows only inside a transaction.
        database.setAutoCommit(false);
        try (PreparedStatement query = database.prepareStatement(CLAIMS_AND_COINS_BY_PLAYER)) {
            query.setFetchSize(FETCH_ROWS);
            query.setString(1, currency);
            query.setString(2, rewardPrefix);
            try (ResultSet row = query.executeQuery()) {
                while (row.next()) {
                    String player = row.getString("player_id");
                    long paid = paidByPlayer.getOrDefault(player, 0);
                    unmatched.remove(player);
                    transactions += row.getLong("claims");
                    if (row.getLong("claims") != paid || row.getLong("coins") != paid * amount) {
                        amiss++;
                    }
                }
            }
        }
        long replies = paidByPlayer.values().stream().mapToLong(paid -> paid).sum();
        return new LedgerCheck(replies, transactions, amiss + unmatched.size());
    }

    LedgerCheck plus(LedgerCheck other) {
        return new LedgerCheck(
                replies + other.replies, transactions + other.transactions, playersAmiss + other.playersAmiss);
    }

    boolean matches() {
        return playersAmiss == 0;
    }
}
