package io.grantline.shared.catalog;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.grantline.economy.catalog.CatalogSource;
import io.grantline.economy.catalog.Reward;
import io.grantline.economy.catalog.Succession;
import io.grantline.shared.db.Columns;
import io.grantline.shared.db.Database;
import io.grantline.shared.db.Pace;
import io.grantline.shared.db.Session;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Stores catalog versions, and keeps the ones in use parsed. A version never changes. */
public final class CatalogStore {
    private static final String NEWEST_VERSION = "SELECT coalesce(max(version), 0) FROM catalogs";
    private static final String READ = "SELECT document FROM catalogs WHERE version = ?";
    /** Lets readers through, and one writer at a time. */
    private static final String LOCK = "LOCK TABLE catalogs IN EXCLUSIVE MODE";

    private static final String INSERT = "INSERT INTO catalogs (version, actor, document) VALUES (?, ?, ?::json)";
    private static final String UNCOUNTED_REWARDS = "SELECT reward_id FROM supplies WHERE total IS NULL";

    private static final String SET_SUPPLIES = """
            INSERT INTO supplies (reward_id, total)
            SELECT reward_id, nullif(total, -1) FROM unnest(?::text[], ?::bigint[]) AS given (reward_id, total)
            ORDER BY reward_id COLLATE "C"
            ON CONFLICT (reward_id) DO UPDATE SET total = excluded.total
            WHERE supplies.total IS DISTINCT FROM excluded.total
            """;

    private final Database database;

    /** Bounded by free memory. A fixed bound would let two large versions that are both in use push each other out. */
    private final Cache<Integer, CatalogVersion> parsed =
            Caffeine.newBuilder().softValues().build();

    public CatalogStore(Database database) {
        this.database = database;
    }

    /** Stores a new version unless it equals the current one, and returns the version that is current afterwards. */
    public int apply(CatalogSource next, String actor) {
        return database.transact(session -> {
            session.execute(LOCK);
            CatalogVersion current = newest(session).get();
            if (versionFor(session, current, next) == current.version()) {
                return current.version();
            }
            session.execute(INSERT, current.version() + 1, actor, next.toJson());
            Columns<Reward> rewards =
                    new Columns<>(List.copyOf(next.catalog().rewards().values()));
            session.execute(
                    SET_SUPPLIES, rewards.texts(Reward::id), rewards.longs(r -> requireNonNullElse(r.supply(), -1L)));
            return current.version() + 1;
        });
    }

    /** Refuses what {@link #apply} would refuse, and returns what it would return, but stores nothing. */
    public int check(CatalogSource next) {
        return database.transact(
                Pace.SNAPSHOT, session -> versionFor(session, newest(session).get(), next));
    }

    private static int versionFor(Session session, CatalogVersion current, CatalogSource next) {
        if (current.version() > 0 && current.source().sameAs(next)) {
            return current.version();
        }
        List<String> uncounted =
                session.query(UNCOUNTED_REWARDS, row -> row.getString(1)).get();
        Succession.check(current.catalog(), next.catalog(), Set.copyOf(uncounted));
        return current.version() + 1;
    }

    public CatalogVersion newest() {
        return database.transact(session -> newest(session).get());
    }

    /** Asks for the newest version with the session's next round trip. */
    public Supplier<CatalogVersion> newest(Session session) {
        Supplier<List<Integer>> version = session.query(NEWEST_VERSION, row -> row.getInt(1));
        return () -> version(session, version.get().get(0));
    }

    public CatalogVersion version(Session session, int version) {
        if (version == 0) {
            return CatalogVersion.NONE;
        }
        return parsed.get(version, missing -> {
            String document =
                    session.query(READ, row -> row.getString(1), version).get().get(0);
            return new CatalogVersion(version, CatalogSource.ofStored(document));
        });
    }
}
