package io.grantline.intake.request;

import io.grantline.shared.db.Database;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;

/** How far behind the workers are. Intake measures it, since it matters most when no worker is running. */
public final class Backlog {
    /** Past this, new requests are refused: some seconds of work, and a queue that stays in memory. */
    private static final int MAX_PENDING = 100_000;

    private static final String MEASURE = """
            SELECT count(*), coalesce(extract(epoch FROM now() - min(queued_at)), 0) FROM queue
            """;

    private record Size(long requests, double oldestSeconds) {}

    private final Database database;
    private volatile Size size = new Size(0, 0);

    public Backlog(Database database, MeterRegistry metrics) {
        this.database = database;
        Gauge.builder("grantline.pending.requests", () -> size.requests())
                .description("Requests that are PENDING in the whole deployment")
                .register(metrics);
        Gauge.builder("grantline.oldest.pending", () -> Math.max(0, size.oldestSeconds()))
                .description("Age of the oldest PENDING request")
                .baseUnit("seconds")
                .register(metrics);
    }

    public void measure() {
        size = database.query(MEASURE, row -> new Size(row.getLong(1), row.getDouble(2)))
                .get(0);
    }

    boolean isFull() {
        return size.requests() >= MAX_PENDING;
    }
}
