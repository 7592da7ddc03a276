package io.grantline.shared.payout;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of a range of a payout's players, in id order. All of one player's rows are in one chunk. */
public record Chunk(long payoutId, List<Line> lines) {
    /** Reads the columns of {@code payout_chunks}. */
    public static Chunk read(ResultSet row) throws SQLException {
        Long[] numbers = (Long[]) row.getArray("lines").getArray();
        Long[] transactions = (Long[]) row.getArray("transactions").getArray();
        String[] playerIds = texts(row, "player_ids");
        String[] rewardIds = texts(row, "reward_ids");
        String[] amounts = texts(row, "amounts");
        String[] outcomes = texts(row, "outcomes");
        String[] details = texts(row, "details");
        return new Chunk(
                row.getLong("payout_id"),
                IntStream.range(0, numbers.length)
                        .mapToObj(i -> new Line(
                                numbers[i],
                                playerIds[i],
                                rewardIds[i],
                                amounts[i],
                                outcomes[i],
                                transactions[i],
                                details[i]))
                        .toList());
    }

    private static String[] texts(ResultSet row, String column) throws SQLException {
        return (String[]) row.getArray(column).getArray();
    }

    public String firstPlayer() {
        return lines.get(0).playerId();
    }

    public List<Line> linesThatAre(String outcome) {
        return lines.stream().filter(line -> line.outcome().equals(outcome)).toList();
    }

    public static List<String> playerIds(List<Line> lines) {
        return lines.stream().map(Line::playerId).distinct().toList();
    }
}
