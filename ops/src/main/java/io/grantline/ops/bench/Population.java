package io.grantline.ops.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** The players of a payout, as a game that has run for a while has them. */
final class Population {
    /** A payout would insert them in id order, and later ones would find them side by side on disk. Real players are not. */
    private static final String INSERT_IN_RANDOM_ORDER = """
            INSERT INTO players (player_id)
            SELECT ? || n FROM generate_series(0, ? - 1) AS n ORDER BY random()
            ON CONFLICT DO NOTHING
            """;

    private Population() {}

    /** Stores the players, and returns a file that lists them in another random order. */
    static Path create(Rig rig, int count) throws IOException, SQLException {
        try (Connection database = rig.connect();
                PreparedStatement insert = database.prepareStatement(INSERT_IN_RANDOM_ORDER)) {
            insert.setString(1, Players.ID_PREFIX);
            insert.setInt(2, count);
            insert.executeUpdate();
        }
        Path file = rig.folder().resolve("players.csv");
        try (Writer csv = Files.newBufferedWriter(file)) {
            csv.write("player_id\n");
            for (int player : Players.shuffled(count)) {
                csv.write(Players.id(player) + '\n');
            }
        }
        return file;
    }
}
