package io.grantline.shared.db;

import io.grantline.economy.Id;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;

/** Makes a value of the row that a result set is on. */
@FunctionalInterface
public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;

    /** Reads {@link Id#NONE} where the number is null. */
    static Id id(ResultSet row, String numberColumn, String nonceColumn) throws SQLException {
        long number = row.getLong(numberColumn);
        return number == 0 ? Id.NONE : new Id(number, row.getLong(nonceColumn));
    }

    static Instant instant(ResultSet row, String column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }
}
