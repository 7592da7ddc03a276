package io.grantline.worker.ledger;

import io.grantline.economy.account.Account;
import io.grantline.economy.account.Supplies;
import io.grantline.economy.json.Json;
import io.grantline.shared.db.Columns;
import io.grantline.shared.db.Session;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes players' balances and inboxes, and the supplies that they drew on. */
final class HoldingsWriter {
    private static final String UPDATE_PLAYERS_IF_UNCHANGED = """
            UPDATE players
            SET transaction_count = changed.new_count, stacks_made = changed.stacks_made,
                balances = changed.balances::jsonb, inbox = changed.inbox::jsonb
            FROM (SELECT unnest(?::text[]), unnest(?::bigint[]), unnest(?::bigint[]), unnest(?::bigint[]),
                         unnest(?::text[]), unnest(?::text[]))
                AS changed (player_id, old_count, new_count, stacks_made, balances, inbox)
            WHERE players.ctid = (SELECT ctid FROM players WHERE player_id = changed.player_id)
              AND players.transaction_count = changed.old_count
            """;

    private static final String USE_SUPPLIES_IF_LEFT = """
            UPDATE supplies SET granted = granted + used.count
            FROM unnest(?::text[], ?::bigint[]) AS used (reward_id, count)
            WHERE supplies.reward_id = used.reward_id AND (used.count <= 0 OR granted + used.count <= total)
            """;

    private HoldingsWriter() {}

    static void write(Session session, List<Account> changed, Supplies supplies) {
        Columns<Account> players = new Columns<>(changed);
        session.changeExactly(
                changed.size(),
                UPDATE_PLAYERS_IF_UNCHANGED,
                players.texts(Account::playerId),
                players.longs(account -> account.history().storedCount()),
                players.longs(account -> account.history().count()),
                players.longs(Account::stacksMade),
                players.texts(account -> jsonUnlessEmpty(account.balances())),
                players.texts(account -> jsonUnlessEmpty(account.inbox())));

        Columns<Map.Entry<String, Long>> used =
                new Columns<>(List.copyOf(supplies.used().entrySet()));
        session.changeExactly(
                supplies.used().size(),
                USE_SUPPLIES_IF_LEFT,
                used.texts(Map.Entry::getKey),
                used.longs(Map.Entry::getValue));
    }

    private static @Nullable String jsonUnlessEmpty(Map<String, Long> amounts) {
        return amounts.isEmpty() ? null : Json.write(amounts);
    }
}
