package io.grantline.ops.audit;

import io.grantline.economy.IdFormat;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * A statement that returns one sentence for each breach. It sees one moment, so live writes can't mislead it.
 *
 * @param subject if it is set, a second column has the number of what the sentence is about, which is shown as its id
 */
record Check(String name, String sql, @Nullable IdFormat subject) {
    Check(String name, String sql) {
        this(name, sql, null);
    }

    Breach breach(ResultSet row) throws SQLException {
        String sentence = row.getString(1);
        return new Breach(name, subject == null ? sentence : subject.format(row.getLong(2)) + ' ' + sentence);
    }
}
