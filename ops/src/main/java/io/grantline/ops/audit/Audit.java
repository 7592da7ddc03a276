package io.grantline.ops.audit;

import io.grantline.shared.catalog.CatalogStore;
import io.grantline.shared.db.Database;
import io.grantline.shared.db.Migrations;
import io.grantline.shared.db.Pace;
import io.grantline.shared.db.Session;
import java.util.function.Consumer;

/**
 * Runs every check. It only reads and locks no row. Players go a range at a time, since one long snapshot would keep
 * PostgreSQL from cleaning up the queue.
 */
public final class Audit {
    private static final int PLAYERS_IN_RANGE = 5_000;

    /** Sorts after every player's id. */
    private static final String END = "\u007f";

    private static final String END_OF_RANGE =
            "SELECT player_id FROM players WHERE player_id >= ? ORDER BY player_id OFFSET ? LIMIT 1";

    private final Database database;
    private final Consumer<Breach> breaches;
    private final LimitHistory limits;

    private Audit(Database database, Consumer<Breach> breaches) {
        this.database = database;
        this.breaches = breaches;
        this.limits = new LimitHistory(new CatalogStore(database));
    }

    /** Hands over each breach as it is found. */
    public static void run(String databaseUrl, Consumer<Breach> breaches) {
        try (Database database = Database.connectOnce(databaseUrl, "audit")) {
            Migrations.requireCurrent(database);
            new Audit(database, breaches).checkAll();
        }
    }

    private void checkAll() {
        String from = "";
        while (!from.equals(END)) {
            String until = database.query(END_OF_RANGE, row -> row.getString(1), from, PLAYERS_IN_RANGE).stream()
                    .findFirst()
                    .orElse(END);
            checkPlayers(from, until);
            from = until;
        }
        TotalChecks.ALL.forEach(this::check);
    }

    private void checkPlayers(String from, String until) {
        PlayerChecks.ALL.forEach(check -> check(check, from, until));
        read(session -> new LimitCheck(session, limits, breaches).run(from, until));
    }

    private void check(Check check, Object... arguments) {
        read(session -> session.forEach(check.sql(), check::breach, breaches, arguments));
    }

    private void read(Consumer<Session> reader) {
        database.run(Pace.LONG, session -> {
            session.execute("SET TRANSACTION READ ONLY");
            reader.accept(session);
        });
    }
}
