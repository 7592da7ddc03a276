package io.grantline.shared.kafka;

import static java.util.Objects.requireNonNull;

import io.grantline.shared.background.FaultLog;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** One thread's consumer of one topic. It connects when first polled, and keeps the topic in being. */
public final class TopicReader implements AutoCloseable {
    private static final Duration POLL_TIME = Duration.ofSeconds(1);

    private final Kafka kafka;
    private final Topic topic;
    private final Map<String, Object> settings = new HashMap<>();
    private final ConsumerLag lag;
    private final FaultLog commitFaults;
    private @Nullable KafkaConsumer<byte[], byte[]> consumer;

    /** Without a group among the settings, it reads the whole of a topic that is not partitioned. */
    public TopicReader(Kafka kafka, Topic topic, Map<String, Object> settings, MeterRegistry metrics) {
        this.kafka = kafka;
        this.topic = topic;
        this.settings.put(ConsumerConfig.REQUEST_TIMEOUT_MS_CONFIG, 5_000);
        this.settings.put(ConsumerConfig.METADATA_MAX_AGE_CONFIG, 5_000);
        this.settings.putAll(settings);
        this.lag = new ConsumerLag(topic, metrics);
        this.commitFaults = new FaultLog("Committing offsets of " + topic.name());
    }

    public ConsumerRecords<byte[], byte[]> poll() throws InterruptedException {
        if (consumer == null) {
            consumer = connect();
        }
        KafkaConsumer<byte[], byte[]> connected = consumer;
        try {
            lag.measure(connected); // Before the poll, so that records which were put back count.
            ConsumerRecords<byte[], byte[]> records = connected.poll(POLL_TIME);
            if (records.isEmpty() && connected.partitionsFor(topic.name()).isEmpty()) {
                topic.createIfMissing(kafka);
            }
            return records;
        } catch (InterruptException closing) {
            throw closing;
        } catch (RuntimeException e) {
            // The client retries whatever can be retried, so one that throws may never work again.
            consumer = null;
            connected.close(CloseOptions.timeout(Duration.ZERO));
            throw e;
        }
    }

    /** Makes the next poll return the records of the last one again. */
    public void putBack(ConsumerRecords<byte[], byte[]> polled) {
        for (TopicPartition partition : polled.partitions()) {
            requireNonNull(consumer)
                    .seek(partition, polled.records(partition).get(0).offset());
        }
    }

    /** Does not wait. If the commit is lost, the records are read again. */
    public void commit(ConsumerRecords<byte[], byte[]> polled) {
        requireNonNull(consumer).commitAsync(polled.nextOffsets(), (offsets, fault) -> {
            if (fault != null) {
                commitFaults.report(fault);
            }
        });
    }

    private KafkaConsumer<byte[], byte[]> connect() throws InterruptedException {
        topic.createIfMissing(kafka);
        KafkaConsumer<byte[], byte[]> connected = kafka.consumer(settings);
        if (settings.get(ConsumerConfig.GROUP_ID_CONFIG) == null) {
            connected.assign(List.of(new TopicPartition(topic.name(), 0)));
        } else {
            connected.subscribe(List.of(topic.name()));
        }
        return connected;
    }

    @Override
    public void close() {
        if (consumer != null) {
            consumer.close(CloseOptions.timeout(Duration.ofMillis(500)));
        }
    }
}
