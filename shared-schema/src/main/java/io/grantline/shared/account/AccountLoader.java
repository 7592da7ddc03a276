package io.grantline.shared.account;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.grantline.economy.IdFormat;
import io.grantline.economy.account.Account;
import io.grantline.economy.account.CampaignPeriod;
import io.grantline.economy.account.Needs;
import io.grantline.economy.account.PastTransaction;
import io.grantline.economy.account.RewardPeriod;
import io.grantline.economy.account.Stack;
import io.grantline.economy.catalog.Catalog;
import io.grantline.economy.json.Json;
import io.grantline.shared.db.Columns;
import io.grantline.shared.db.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Loads what operations have declared that they need, with one statement for each kind of need. */
public final class AccountLoader {
    /** Ids end in a counter, so this order is oldest first. */
    private static final Comparator<Stack> OLDEST_FIRST =
            Comparator.<Stack>comparingInt(stack -> stack.stackId().length()).thenComparing(Stack::stackId);

    private static final String READ_STACKS = """
            SELECT player_id, stack_id, item, container, quantity, version
            FROM stacks WHERE player_id = ANY (?::text[])
            """;

    /** The inner order keeps the planner on the index that reads one period, not the player's whole ledger. */
    private static final String COUNT_GRANTS = """
            SELECT (SELECT sum(tally) FROM (
                        SELECT tally FROM transactions
                        WHERE reward_id = wanted.reward_id AND player_id = wanted.player_id
                          AND tally_at >= from_millis(wanted.starts) AND tally_at < from_millis(wanted.ends)
                        ORDER BY tally_at) AS tallies)
            FROM unnest(?::text[], ?::text[], ?::bigint[], ?::bigint[])
                WITH ORDINALITY AS wanted (player_id, reward_id, starts, ends, position)
            ORDER BY position
            """;

    private static final String READ_TRANSACTIONS = """
            SELECT past.*, (SELECT true FROM transactions
                            WHERE player_id = wanted.player_id AND revokes = wanted.number ORDER BY revokes) AS revoked
            FROM unnest(?::text[], ?::bigint[]) AS wanted (player_id, number),
                 LATERAL (SELECT player_id, number, changes, reward_id, tally_at, tally FROM transactions
                          WHERE player_id = wanted.player_id AND number = wanted.number LIMIT 1) AS past
            """;

    private static final String READ_PROGRESS = """
            SELECT (SELECT matches FROM campaign_progress
                    WHERE player_id = wanted.player_id AND campaign = wanted.campaign
                        AND period_start = from_millis(wanted.starts))
            FROM unnest(?::text[], ?::text[], ?::bigint[])
                WITH ORDINALITY AS wanted (player_id, campaign, starts, position)
            ORDER BY position
            """;

    private record Wanted<T>(Account account, T what) {
        String playerId() {
            return account.playerId();
        }
    }

    private record StoredStack(String playerId, Stack stack) {}

    private record StoredTransaction(String playerId, long number, PastTransaction transaction) {}

    private final Map<String, Account> accounts;
    private final Map<String, Needs> needs = new LinkedHashMap<>();

    public AccountLoader(Map<String, Account> accounts) {
        this.accounts = accounts;
    }

    /** Where to declare what is needed of a player, before {@link #load}. */
    public Needs needsOf(String playerId) {
        return needs.computeIfAbsent(playerId, id -> new Needs());
    }

    public void load(Session session, Catalog newest) {
        loadTransactions(session, newest); // First, since they show whether stacks are needed.
        List.of(loadGrants(session), loadProgress(session), loadStacks(session, newest))
                .forEach(Runnable::run);
    }

    /** The rewards whose supply the operations may use or give back. Known after {@link #load}. */
    public Set<String> rewardsWithSupplyAtStake() {
        Set<String> rewardIds = new HashSet<>();
        needs.forEach((playerId, need) -> {
            rewardIds.addAll(need.supplies());
            if (!need.transactionIds().isEmpty()) {
                account(playerId).history().loadedRewardIds().forEach(rewardIds::add);
            }
        });
        return rewardIds;
    }

    private Runnable loadGrants(Session session) {
        List<Wanted<RewardPeriod>> wanted = wanted(Needs::periods);
        wanted.removeIf(w -> w.account().history().storedCount() == 0);
        if (wanted.isEmpty()) {
            return () -> {};
        }
        Columns<Wanted<RewardPeriod>> columns = new Columns<>(wanted);
        Supplier<List<Long>> counts = session.query(
                COUNT_GRANTS,
                row -> row.getLong(1),
                columns.texts(Wanted::playerId),
                columns.texts(w -> w.what().rewardId()),
                columns.millis(w -> w.what().period().from()),
                columns.millis(w -> w.what().period().until()));
        return () -> {
            Iterator<Long> count = counts.get().iterator();
            wanted.forEach(w -> w.account().history().loadGrants(w.what(), count.next()));
        };
    }

    private Runnable loadProgress(Session session) {
        List<Wanted<CampaignPeriod>> wanted = wanted(Needs::campaigns);
        if (wanted.isEmpty()) {
            return () -> {};
        }
        Columns<Wanted<CampaignPeriod>> columns = new Columns<>(wanted);
        Supplier<List<Long>> counts = session.query(
                READ_PROGRESS,
                row -> row.getLong(1),
                columns.texts(Wanted::playerId),
                columns.texts(w -> w.what().campaign()),
                columns.millis(w -> w.what().start()));
        return () -> {
            Iterator<Long> count = counts.get().iterator();
            wanted.forEach(w -> w.account().setProgress(w.what(), count.next()));
        };
    }

    private void loadTransactions(Session session, Catalog newest) {
        List<Wanted<String>> wanted = wanted(Needs::transactionIds);
        if (wanted.isEmpty()) {
            return;
        }
        Columns<Wanted<String>> columns = new Columns<>(wanted);
        Supplier<List<StoredTransaction>> rows = session.query(
                READ_TRANSACTIONS,
                AccountLoader::transaction,
                columns.texts(Wanted::playerId),
                columns.longs(w -> IdFormat.TRANSACTION.parse(w.account().number(), w.what())));
        for (StoredTransaction row : rows.get()) {
            account(row.playerId()).history().load(row.number(), row.transaction());
            if (newest.hasItemAmong(row.transaction().changes().keySet())) {
                needsOf(row.playerId()).needStacks();
            }
        }
    }

    private Runnable loadStacks(Session session, Catalog newest) {
        List<String> playerIds =
                needs.keySet().stream().filter(id -> needsOf(id).stacks()).toList();
        if (playerIds.isEmpty()) {
            return () -> {};
        }
        Supplier<List<StoredStack>> rows =
                session.query(READ_STACKS, row -> stack(row, newest), Columns.textArray(playerIds));
        return () -> {
            Map<String, List<StoredStack>> byPlayer = rows.get().stream().collect(groupingBy(StoredStack::playerId));
            for (String playerId : playerIds) {
                List<StoredStack> stored = byPlayer.getOrDefault(playerId, List.of());
                account(playerId)
                        .loadStacks(stored.stream()
                                .map(StoredStack::stack)
                                .sorted(OLDEST_FIRST)
                                .toList());
            }
        };
    }

    private <T> List<Wanted<T>> wanted(Function<Needs, Set<T>> kind) {
        List<Wanted<T>> wanted = new ArrayList<>();
        needs.forEach((playerId, need) ->
                kind.apply(need).forEach(what -> wanted.add(new Wanted<>(account(playerId), what))));
        return wanted;
    }

    public Account account(String playerId) {
        return requireNonNull(accounts.get(playerId));
    }

    private static StoredStack stack(ResultSet row, Catalog newest) throws SQLException {
        String item = row.getString("item");
        return new StoredStack(
                row.getString("player_id"),
                new Stack(
                        row.getString("stack_id"),
                        item,
                        row.getString("container"),
                        row.getLong("quantity"),
                        newest.item(item).maxStack(),
                        row.getLong("version")));
    }

    private static StoredTransaction transaction(ResultSet row) throws SQLException {
        return new StoredTransaction(
                row.getString("player_id"),
                row.getLong("number"),
                new PastTransaction(
                        Json.readAmounts(row.getString("changes")), LedgerEntry.tally(row), row.getBoolean("revoked")));
    }
}
