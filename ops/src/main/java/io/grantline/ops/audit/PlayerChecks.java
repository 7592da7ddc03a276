package io.grantline.ops.audit;

import java.util.List;

/** The checks of a range of players. Each statement takes the range's first id, and the id that it stops before. */
final class PlayerChecks {
    private static final String HOLDINGS_EQUAL_THE_LEDGER = """
            SELECT format('player %s holds %s %s, and the ledger sums to %s', player_id, sum(held), asset, sum(entered))
            FROM (SELECT player_id, key, value::numeric, 0::numeric FROM players, jsonb_each_text(balances)
                  UNION ALL SELECT player_id, key, value::numeric, 0 FROM players, jsonb_each_text(inbox)
                  UNION ALL SELECT player_id, item COLLATE "default", quantity, 0 FROM stacks
                  UNION ALL SELECT player_id, key, 0, value::numeric FROM transactions, json_each_text(changes)
                 ) AS amounts (player_id, asset, held, entered)
            WHERE player_id >= ? AND player_id < ?
            GROUP BY player_id, asset HAVING sum(held) <> sum(entered)
            """;

    private static final String LEDGER_HAS_NO_GAPS = """
            SELECT format('player %s has made %s transactions, and the ledger has %s, the last numbered %s',
                          player_id, max(made), count(number), coalesce(max(number), 0))
            FROM (SELECT player_id, transaction_count, NULL::bigint FROM players
                  UNION ALL SELECT player_id, 0, number FROM transactions) AS counts (player_id, made, number)
            WHERE player_id >= ? AND player_id < ?
            GROUP BY player_id HAVING count(number) <> max(made) OR coalesce(max(number), 0) <> max(made)
            """;

    /** The one success without a transaction is a campaign's match that falls short of its count. */
    private static final String EACH_SUCCESS_HAS_ITS_TRANSACTION = """
            SELECT format('request %s of player %s is %s, and has %s transactions', request_id, player_id, state, made)
            FROM requests, LATERAL (SELECT count(*) FROM transactions
                                    WHERE request_id = requests.request_id AND player_id || '' = requests.player_id
                                   ) AS ledger (made)
            WHERE player_id >= ? AND player_id < ?
              AND made <> CASE WHEN state <> 'SUCCEEDED' THEN 0
                               WHEN operation = 'campaign' AND outcome::json -> 'transactionId' IS NULL THEN 0
                               ELSE 1 END
            """;

    private static final String QUEUE_HOLDS_THE_PENDING = """
            SELECT format('request %s of player %s is %s', request_id, player_id,
                          CASE WHEN bool_or(queued) THEN 'queued but not pending' ELSE 'pending but not queued' END)
            FROM (SELECT player_id, request_id, false FROM requests WHERE state = 'PENDING'
                  UNION ALL SELECT player_id, request_id, true FROM queue) AS entries (player_id, request_id, queued)
            WHERE player_id >= ? AND player_id < ?
            GROUP BY player_id, request_id HAVING count(*) <> 2
            """;

    private static final String STACKS_FIT_THEIR_CONTAINERS = """
            WITH sizes AS MATERIALIZED (
                SELECT key AS name, (value ->> 'slots')::numeric AS slots
                FROM json_each((SELECT document -> 'containers' FROM catalogs
                                WHERE json_typeof(document -> 'containers') = 'object' ORDER BY version DESC LIMIT 1)))
            SELECT format('player %s has %s stacks in %s, which has %s slots',
                          player_id, count(*), container, coalesce(slots, 0))
            FROM stacks LEFT JOIN sizes ON name = container COLLATE "C"
            WHERE player_id >= ? AND player_id < ?
            GROUP BY player_id, container, slots HAVING count(*) > coalesce(slots, 0)
            """;

    static final List<Check> ALL = List.of(
            new Check("holdings", HOLDINGS_EQUAL_THE_LEDGER),
            new Check("ledger", LEDGER_HAS_NO_GAPS),
            new Check("requests", EACH_SUCCESS_HAS_ITS_TRANSACTION),
            new Check("queue", QUEUE_HOLDS_THE_PENDING),
            new Check("containers", STACKS_FIT_THEIR_CONTAINERS));

    private PlayerChecks() {}
}
