package io.grantline.worker.ledger;

import io.grantline.economy.account.Account;
import io.grantline.economy.catalog.Catalog;
import io.grantline.shared.account.Players;
import io.grantline.shared.catalog.CatalogStore;
import io.grantline.shared.db.Session;
import java.time.Clock;
import java.util.Collection;
import java.util.Map;

/** Opens {@link Batch}es. Requests and payouts share it. */
public final class Engine {
    private final CatalogStore catalogs;
    private final Clock clock;

    public Engine(CatalogStore catalogs, Clock clock) {
        this.catalogs = catalogs;
        this.clock = clock;
    }

    /** Locks those of the players that nobody else has locked. */
    public Batch lock(Session session, Collection<String> playerIds) {
        Map<String, Account> accounts = Players.lock(session, playerIds);
        // Read after the locks, so that it knows every asset that these players hold.
        return new Batch(session, accounts, catalogs.newest(session), clock.instant());
    }

    public Catalog catalog(Session session, int version) {
        return catalogs.version(session, version).catalog();
    }
}
