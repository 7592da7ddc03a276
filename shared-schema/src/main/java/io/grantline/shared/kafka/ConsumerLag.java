package io.grantline.shared.kafka;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.Consumer;

/** How far one consumer is behind, as of its last fetch. */
public final class ConsumerLag {
    private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);

    private long dueNanos = System.nanoTime();
    private volatile long records;

    public ConsumerLag(Topic topic, MeterRegistry metrics) {
        Gauge.builder("grantline.consumer.lag", () -> records)
                .description("Records not yet read, in the partitions that this process holds")
                .baseUnit("records")
                .tag("topic", topic.name())
                .register(metrics);
    }

    /** For the consumer's own thread, between polls. Most calls do nothing. */
    public void measure(Consumer<?, ?> consumer) {
        if (System.nanoTime() - dueNanos >= 0) {
            dueNanos = System.nanoTime() + INTERVAL_NANOS;
            records = consumer.assignment().stream()
                    .mapToLong(partition -> consumer.currentLag(partition).orElse(0))
                    .sum();
        }
    }
}
