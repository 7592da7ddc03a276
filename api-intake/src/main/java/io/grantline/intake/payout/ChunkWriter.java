package io.grantline.intake.payout;

import static java.util.Comparator.comparing;

import io.grantline.economy.Amounts;
import io.grantline.economy.account.Account;
import io.grantline.economy.catalog.Reward;
import io.grantline.economy.operation.Grants;
import io.grantline.economy.operation.Terms;
import io.grantline.economy.problem.Code;
import io.grantline.shared.account.AccountLoader;
import io.grantline.shared.account.Players;
import io.grantline.shared.db.Columns;
import io.grantline.shared.db.Session;
import io.grantline.shared.payout.Chunk;
import io.grantline.shared.payout.Line;
import io.grantline.shared.payout.Summary;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Stores an upload's distinct rows as chunks, and adds up the dry run on the way. */
final class ChunkWriter {
    /** Large enough to spread a commit's cost, small enough that a live request hardly waits for its locks. */
    private static final int ROWS_IN_CHUNK = 2_000;

    private static final String INSERT = """
            INSERT INTO payout_chunks (payout_id, first_player, pending, lines, player_ids, reward_ids, amounts,
                                       outcomes, transactions, details)
            VALUES (?, ?, ?, ?::bigint[], ?::text[], ?::text[], ?::text[], ?::text[], ?::bigint[], ?::text[])
            """;

    private final Upload upload;
    private final UploadOptions options;
    private final Terms terms;
    private final List<Line> lines = new ArrayList<>();
    private final Set<String> rewards;
    private final Map<String, Long> totals = new TreeMap<>();
    private long grants;
    private long duplicates;
    private long unseenPlayers;
    private long alreadyClaimed;

    ChunkWriter(Upload upload, UploadOptions options, Terms terms) {
        this.upload = upload;
        this.options = options;
        this.terms = terms;
        this.rewards = new LinkedHashSet<>(options.file().rewards());
    }

    /** Takes the rows in the order of their players' ids. */
    void add(Line line, long repeats) {
        if (lines.size() >= ROWS_IN_CHUNK
                && !lines.get(lines.size() - 1).playerId().equals(line.playerId())) {
            flush();
        }
        lines.add(line);
        rewards.add(line.rewardId());
        grants++;
        duplicates += repeats;
        line.grant(options.recordOnly()).reward(terms.catalog()).gives().forEach((asset, amount) -> {
            if (totals.merge(asset, amount, Long::sum) > Amounts.MAX) {
                throw Code.INVALID_FILE.exception(
                        "The payout would give more than " + Amounts.MAX + " " + asset + " in all. Check the amounts.");
            }
        });
    }

    Summary finish(long invalid) {
        if (!lines.isEmpty()) {
            flush();
        }
        return new Summary(List.copyOf(rewards), grants, duplicates, invalid, unseenPlayers, alreadyClaimed, totals);
    }

    private void flush() {
        // A player's rewards are paid in the order that they were named, since one may require what another gives.
        lines.sort(comparing(Line::playerId)
                .thenComparingLong(Line::line)
                .thenComparingInt(line -> options.file().rewards().indexOf(line.rewardId())));
        Columns<Line> columns = new Columns<>(lines);
        List<String> playerIds = Chunk.playerIds(lines);
        upload.write(session -> {
            session.execute(
                    INSERT,
                    upload.payoutId(),
                    playerIds.get(0),
                    lines.size(),
                    columns.longs(Line::line),
                    columns.texts(Line::playerId),
                    columns.texts(Line::rewardId),
                    columns.texts(Line::amounts),
                    columns.texts(Line::outcome),
                    columns.longs(Line::transaction),
                    columns.texts(Line::detail));
            Map<String, Account> accounts = Players.read(session, playerIds).get();
            unseenPlayers += accounts.values().stream()
                    .filter(account -> account.history().count() == 0)
                    .count();
            alreadyClaimed += countAlreadyClaimed(session, accounts);
        });
        lines.clear();
    }

    private long countAlreadyClaimed(Session session, Map<String, Account> accounts) {
        AccountLoader loader = new AccountLoader(accounts);
        lines.forEach(line -> Grants.declareLimit(loader.needsOf(line.playerId()), rewardOf(line), terms.at()));
        loader.load(session, terms.catalog());
        return lines.stream()
                .filter(line -> Grants.isAtLimit(loader.account(line.playerId()), rewardOf(line), terms.at()))
                .count();
    }

    private Reward rewardOf(Line line) {
        return terms.catalog().reward(line.rewardId());
    }
}
