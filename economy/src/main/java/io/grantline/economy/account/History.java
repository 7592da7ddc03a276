package io.grantline.economy.account;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of one player's ledger: a few loaded facts, and the transactions that are not stored yet. */
public final class History {
    private final long storedCount;
    private final Map<RewardPeriod, Long> storedGrants = new HashMap<>();
    private final Map<Long, PastTransaction> stored = new HashMap<>();
    private final List<Transaction> added = new ArrayList<>();

    History(long storedCount) {
        this.storedCount = storedCount;
    }

    public void loadGrants(RewardPeriod period, long count) {
        storedGrants.put(period, count);
    }

    public void load(PastTransaction transaction) {
        stored.put(transaction.id().number(), transaction);
    }

    void add(Transaction transaction) {
        added.add(transaction);
    }

    public long storedCount() {
        return storedCount;
    }

    public long count() {
        return storedCount + added.size();
    }

    public boolean hasGrown() {
        return !added.isEmpty();
    }

    /** The grants of a reward in a period, less those that a revocation reopened. */
    public long grantsIn(RewardPeriod period) {
        long grants = storedCount == 0 ? 0 : requireNonNull(storedGrants.get(period), "grants were not counted");
        for (Transaction transaction : added) {
            Tally tally = transaction.tally();
            grants += tally != null && period.covers(tally) ? tally.weight() : 0;
        }
        return grants;
    }

    /** Returns the transaction with this number, or null if the ledger has none. */
    public @Nullable PastTransaction find(long number) {
        if (number < 1 || number > count()) {
            return null;
        }
        boolean revokedSince = added.stream()
                .map(Transaction::revocation)
                .anyMatch(
                        revocation -> revocation != null && revocation.revoked().number() == number);
        if (number > storedCount) {
            Transaction fresh = added.get((int) (number - storedCount - 1));
            return new PastTransaction(fresh.id(), fresh.effect().changes(), fresh.tally(), revokedSince);
        }
        PastTransaction past = requireNonNull(stored.get(number), "the transaction was not loaded");
        return new PastTransaction(past.id(), past.changes(), past.tally(), past.revoked() || revokedSince);
    }

    /** The rewards of the loaded transactions, whose supply a revocation may give back. */
    public Stream<String> loadedRewardIds() {
        return stored.values().stream()
                .map(PastTransaction::tally)
                .filter(Objects::nonNull)
                .map(Tally::rewardId);
    }
}
