package io.grantline.system.fault.trial;

import io.grantline.system.fixture.Sql;
import java.util.Set;

/** Remembers which requests were ever parked. The service forgets that when they finish, and clients may not see it. */
public final class ParkingLog {
    private static final String INSTALL = """
            CREATE TABLE IF NOT EXISTS once_parked (request_id bigint);
            CREATE OR REPLACE FUNCTION note_parking() RETURNS trigger LANGUAGE plpgsql
                AS $$ BEGIN INSERT INTO once_parked VALUES (NEW.request_id); RETURN NULL; END $$;
            CREATE OR REPLACE TRIGGER note_parking AFTER INSERT ON parked FOR EACH ROW EXECUTE FUNCTION note_parking()
            """;
    private static final String READ =
            "SELECT player_id || ' ' || number FROM once_parked JOIN transactions USING (request_id)";

    private final Set<String> transactions;

    ParkingLog(Sql sql) {
        transactions = Set.copyOf(sql.run(READ));
    }

    static void install(Sql sql) {
        sql.run(INSTALL);
    }

    /** Whether the player's transaction with this number, counted from 1, came of a request that was parked. */
    public boolean holds(String playerId, int number) {
        return transactions.contains(playerId + " " + number);
    }

    int size() {
        return transactions.size();
    }
}
