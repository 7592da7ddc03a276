package io.grantline.intake.overview;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.grantline.shared.count.Latencies;
import io.grantline.shared.count.Measure;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Adds up the counts of one stretch of time. */
final class Figures {
    @JsonInclude(JsonInclude.Include.ALWAYS)
    record Document(
            Instant from,
            long requests,
            long payoutTransactions,
            Map<String, Long> failures,
            @Nullable Long medianMillis,
            @Nullable Long p99Millis,
            long peakPending) {}

    private final Instant from;
    private final Latencies latencies = new Latencies();
    private final Map<String, Long> failures = new TreeMap<>();
    private long payoutTransactions;
    private long peakPending;

    Figures(Instant from) {
        this.from = from;
    }

    void add(Measure measure, String subject, long amount) {
        switch (measure) {
            case REQUESTS -> latencies.add(Long.parseLong(subject), amount);
            case FAILURES -> failures.merge(subject, amount, Long::sum);
            case PAYOUT_TRANSACTIONS -> payoutTransactions += amount;
            case PEAK_PENDING -> peakPending = Math.max(peakPending, amount);
            default -> throw new IllegalArgumentException(measure + " is not counted by period");
        }
    }

    Document document() {
        return new Document(
                from,
                latencies.count(),
                payoutTransactions,
                failures,
                latencies.percentile(50),
                latencies.percentile(99),
                peakPending);
    }
}
