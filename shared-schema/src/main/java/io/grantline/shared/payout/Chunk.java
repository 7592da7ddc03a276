package io.grantline.shared.payout;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of a range of a payout's players, in id order. All of one player's rows are in one chunk. */
public record Chunk(long payoutId, List<PayoutRow> rows) {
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
                        .mapToObj(i -> new PayoutRow(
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
        return rows.get(0).playerId();
    }

    public List<PayoutRow> rowsThatAre(String outcome) {
        return rows.stream().filter(row -> row.outcome().equals(outcome)).toList();
    }

    public long count(String outcome) {
        return rows.stream().filter(row -> row.outcome().equals(outcome)).count();
    }

    public static List<String> playerIds(List<PayoutRow> rows) {
        return rows.stream().map(PayoutRow::playerId).distinct().toList();
    }
}
