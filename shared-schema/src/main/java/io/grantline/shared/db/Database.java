package io.grantline.shared.db;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.grantline.shared.SetupException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A pool of connections to PostgreSQL, used only through transactions with bounded waits. */
public final class Database implements AutoCloseable {
    private static final Duration CONNECTION_WAIT = Duration.ofSeconds(2);

    private final HikariDataSource pool;
    private final DatabaseUrl url;
    private final Counter uniqueConflicts;

    private Database(HikariDataSource pool, DatabaseUrl url, MeterRegistry metrics) {
        this.pool = pool;
        this.url = url;
        this.uniqueConflicts = Counter.builder("grantline.unique.conflicts")
                .description("Transactions that a unique constraint stopped")
                .register(metrics);
    }

    /** Connects, or throws a {@link SetupException} that says why not. The role names the pool and its connections. */
    public static Database connect(String url, String role, int poolSize, MeterRegistry metrics) {
        DatabaseUrl parsed = DatabaseUrl.parse(url);
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(parsed.jdbcUrl());
        config.setDataSourceProperties(parsed.properties());
        config.addDataSourceProperty("ApplicationName", "grantline " + role);
        config.addDataSourceProperty("tcpKeepAlive", "true");
        config.addDataSourceProperty("connectTimeout", "3");
        config.addDataSourceProperty("socketTimeout", "5"); // For logging in. Each transaction sets its own.
        config.addDataSourceProperty("logServerErrorDetail", "false"); // The detail repeats callers' data.
        config.setPoolName(role);
        config.setMaximumPoolSize(poolSize);
        config.setMinimumIdle(Math.min(poolSize, 4));
        config.setAutoCommit(false);
        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        config.setConnectionTimeout(CONNECTION_WAIT.toMillis());
        config.setValidationTimeout(CONNECTION_WAIT.toMillis() / 2);
        config.setMetricRegistry(metrics);
        try {
            return new Database(new HikariDataSource(config), parsed, metrics);
        } catch (RuntimeException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            throw new SetupException("Cannot use the database at " + parsed + ": " + cause.getMessage(), e);
        }
    }

    /** Runs the work in a {@link Pace#SHORT} transaction, and commits it. */
    public <T> T transact(Function<Session, T> work) {
        return transact(Pace.SHORT, work);
    }

    public <T> T transact(Pace pace, Function<Session, T> work) {
        return withConnection(pace, connection -> {
            Session session = new Session(connection);
            pace.begin(session);
            T result = work.apply(session);
            session.commit();
            return result;
        });
    }

    /** Like {@link #transact(Function)}, for work with no result. */
    public void run(Consumer<Session> work) {
        run(Pace.SHORT, work);
    }

    public void run(Pace pace, Consumer<Session> work) {
        transact(pace, session -> {
            work.accept(session);
            return session;
        });
    }

    /** Runs one statement in a transaction of its own, in one round trip. */
    public <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... arguments) {
        return transact(session -> session.query(sql, reader, arguments)).get();
    }

    /** Runs a statement that PostgreSQL does not allow in a transaction, such as {@code VACUUM}. */
    public void maintain(String sql) {
        withConnection(Pace.LONG, connection -> {
            connection.setAutoCommit(true);
            try (Statement statement = connection.createStatement()) {
                return statement.execute(sql);
            }
        });
    }

    public boolean isReachable() {
        try {
            return query("SELECT true", row -> row.getBoolean(1)).get(0);
        } catch (DatabaseException e) {
            return false;
        }
    }

    private interface ConnectionWork<T> {
        T on(Connection connection) throws SQLException;
    }

    /** The pool rolls back whatever is not committed when the connection returns. */
    private <T> T withConnection(Pace pace, ConnectionWork<T> work) {
        try (Connection connection = pool.getConnection()) {
            connection.setNetworkTimeout(
                    Runnable::run, (int) pace.longestSilence().toMillis());
            return work.on(connection);
        } catch (SQLException e) {
            throw noted(new DatabaseException(e));
        } catch (DatabaseException e) {
            throw noted(e);
        }
    }

    private DatabaseException noted(DatabaseException fault) {
        if (fault.isUniqueConflict()) {
            uniqueConflicts.increment();
        }
        if (fault.isReadOnly()) {
            // After a failover, only new connections find the new primary.
            pool.getHikariPoolMXBean().softEvictConnections();
        }
        return fault;
    }

    DatabaseUrl url() {
        return url;
    }

    @Override
    public void close() {
        pool.close();
    }
}
