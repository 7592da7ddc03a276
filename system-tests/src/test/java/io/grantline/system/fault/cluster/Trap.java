package io.grantline.system.fault.cluster;

import static io.grantline.system.fault.cluster.Cluster.cluster;

import io.grantline.system.fixture.Sql;

/** A trigger that strikes in the middle of Grantline's transactions, so that the product needs no fault switch. */
public final class Trap implements AutoCloseable {
    /** Where a trap springs. */
    public enum Point {
        INTAKE_COMMIT("INSERT", "requests", "DEFERRED"),
        LEDGER_WRITE("INSERT", "transactions", "IMMEDIATE"),
        DEQUEUE("DELETE", "queue", "IMMEDIATE"),
        WORKER_COMMIT("INSERT", "transactions", "DEFERRED");

        private final String event;
        private final String table;
        private final String timing;

        Point(String event, String table, String timing) {
            this.event = event;
            this.table = table;
            this.timing = timing;
        }
    }

    /** While it runs, the function's own name for the connection hides the transaction from the workers' cut-off. */
    private static final String INSTALL = """
            SELECT format($sql$
                CREATE SEQUENCE strikes;
                CREATE FUNCTION trap() RETURNS trigger LANGUAGE plpgsql
                    SET lock_timeout = 0 SET application_name = 'trapped' AS $$ BEGIN %s; RETURN NULL; END $$;
                CREATE CONSTRAINT TRIGGER trap AFTER %s ON %I DEFERRABLE INITIALLY %s
                    FOR EACH ROW WHEN (starts_with(%s.player_id, %L)) EXECUTE FUNCTION trap()
            $sql$, ?, ?, ?, ?, ?, ?)
            """;

    private final Sql sql = cluster().sql();

    /** Runs PL/pgSQL for each row of the players whose id has the prefix. It may count with the sequence strikes. */
    public Trap(Point point, String playerPrefix, String action) {
        String row = point.event.equals("DELETE") ? "OLD" : "NEW";
        sql.run(sql.run(INSTALL, action, point.event, point.table, point.timing, row, playerPrefix)
                .get(0));
    }

    @Override
    public void close() {
        sql.run("DROP FUNCTION trap CASCADE; DROP SEQUENCE strikes");
    }
}
