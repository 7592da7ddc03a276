package io.grantline.worker.ledger;

import static java.util.Objects.requireNonNull;

import io.grantline.economy.account.Account;
import io.grantline.economy.account.Decision;
import io.grantline.economy.account.Supplies;
import io.grantline.economy.account.Transaction;
import io.grantline.economy.catalog.Catalog;
import io.grantline.shared.account.AccountLoader;
import io.grantline.shared.account.LedgerEntry;
import io.grantline.shared.account.SupplyCounts;
import io.grantline.shared.catalog.CatalogVersion;
import io.grantline.shared.db.Session;
import io.grantline.shared.request.Request;
import io.grantline.worker.count.BatchCounts;
import io.grantline.worker.outcome.Outbox;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Some locked players, within one database transaction. */
public final class Batch {
    private final Session session;
    private final Map<String, Account> accounts;
    private final Supplier<CatalogVersion> newest;
    private final Instant at;
    private final List<LedgerEntry> entries = new ArrayList<>();
    private final List<Request> failed = new ArrayList<>();
    private final BatchCounts counts = new BatchCounts();

    Batch(Session session, Map<String, Account> accounts, Supplier<CatalogVersion> newest, Instant at) {
        this.session = session;
        this.accounts = accounts;
        this.newest = newest;
        this.at = at;
        session.beforeCommit(() -> counts.append(session));
        session.beforeCommit(() -> Outbox.append(session, entries, failed));
    }

    public Set<String> lockedPlayerIds() {
        return accounts.keySet();
    }

    public Account account(String playerId) {
        return requireNonNull(accounts.get(playerId), "the player is not locked");
    }

    /** The time of this batch's transactions. */
    public Instant at() {
        return at;
    }

    /** Decides the tasks in order and writes what they change. Returns one decision a task. Call it once. */
    public List<Decision> apply(List<Task> tasks) {
        Catalog catalog = newest.get().catalog();
        AccountLoader loader = new AccountLoader(accounts);
        tasks.forEach(task -> task.operation().declare(loader.needsOf(task.playerId()), task.terms()));
        loader.load(session, catalog);
        Supplies supplies = SupplyCounts.lock(session, loader.rewardsWithSupplyAtStake());

        List<Decision> decisions = new ArrayList<>(tasks.size());
        for (Task task : tasks) {
            Account account = account(task.playerId());
            Decision decision = task.operation().applyTo(account, task.terms(), catalog, supplies);
            if (decision instanceof Transaction transaction) {
                entries.add(LedgerEntry.of(account, transaction, at, task.origin()));
            }
            counts.decision(task.origin(), decision);
            decisions.add(decision);
        }

        List<Account> changed = accounts.values().stream()
                .filter(account -> account.history().count() > account.history().storedCount())
                .toList();
        LedgerWriter.append(session, entries, at);
        HoldingsWriter.write(session, changed, supplies);
        StackWriter.write(session, changed);
        ProgressWriter.write(session, accounts.values());
        return decisions;
    }

    /** Publishes a request's failure along with this batch's transactions. */
    public void publishFailure(Request finished) {
        failed.add(finished);
    }

    public BatchCounts counts() {
        return counts;
    }

    /** The transactions that {@link #apply} wrote. */
    public List<LedgerEntry> entries() {
        return entries;
    }
}
