package io.grantline.shared.account;

import io.grantline.economy.account.Account;
import io.grantline.economy.json.Json;
import io.grantline.shared.db.Columns;
import io.grantline.shared.db.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Finds players' rows, with their balances and inbox. */
public final class Players {
    private static final String READ = """
            SELECT player_id, number, transaction_count, stacks_made, balances, inbox
            FROM players WHERE player_id = ANY (?::text[])
            """;

    private static final String LOCK_FREE = """
            SELECT player_id, number, transaction_count, stacks_made, balances, inbox
            FROM players WHERE player_id = ANY (?::text[])
            FOR UPDATE SKIP LOCKED
            """;

    /** Sorted, so that two writers can't deadlock. Looks first, since a conflict would wait for the row's writer.
     * A new row is as good as locked: nobody else sees it before the commit. */
    private static final String INSERT_MISSING = """
            INSERT INTO players (player_id)
            SELECT wanted FROM unnest(?::text[]) AS wanted
            WHERE NOT EXISTS (SELECT FROM players WHERE player_id = wanted)
            ORDER BY wanted COLLATE "C"
            ON CONFLICT DO NOTHING
            RETURNING player_id, number, transaction_count, stacks_made, balances, inbox
            """;

    private Players() {}

    /** Reads the players without locking them. One who is unseen has an empty account. */
    public static Supplier<Map<String, Account>> read(Session session, Collection<String> playerIds) {
        Supplier<List<Account>> found = session.query(READ, Players::account, Columns.textArray(playerIds));
        return () -> {
            Map<String, Account> accounts = new HashMap<>();
            found.get().forEach(account -> accounts.put(account.playerId(), account));
            playerIds.forEach(id -> accounts.computeIfAbsent(id, Account::unseen));
            return accounts;
        };
    }

    /** Locks the players until the transaction ends, creating unseen ones. Leaves out those that others have locked. */
    public static Map<String, Account> lock(Session session, Collection<String> playerIds) {
        Map<String, Account> accounts = new LinkedHashMap<>();
        for (String sql : List.of(LOCK_FREE, INSERT_MISSING)) {
            List<String> wanted =
                    playerIds.stream().filter(id -> !accounts.containsKey(id)).toList();
            if (!wanted.isEmpty()) {
                session.query(sql, Players::account, Columns.textArray(wanted))
                        .get()
                        .forEach(account -> accounts.put(account.playerId(), account));
            }
        }
        return accounts;
    }

    private static Account account(ResultSet row) throws SQLException {
        return new Account(
                row.getString("player_id"),
                row.getLong("number"),
                row.getLong("transaction_count"),
                row.getLong("stacks_made"),
                Json.readAmounts(row.getString("balances")),
                Json.readAmounts(row.getString("inbox")));
    }
}
