package io.grantline.shared.kafka;

import static java.util.Objects.requireNonNullElse;

import io.grantline.shared.background.FaultLog;
import io.grantline.shared.background.Loop;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link HintSender} sends from now on. It keeps no offsets: the database covers what it misses. */
public final class HintReader {
    private final Kafka kafka;
    private final Topic topic;
    private final @Nullable String group;
    private final Consumer<byte[]> listener;
    private final FaultLog garbage;
    private final ConsumerLag lag;
    private @Nullable KafkaConsumer<byte[], byte[]> consumer;

    private HintReader(
            Kafka kafka, Topic topic, @Nullable String group, MeterRegistry metrics, Consumer<byte[]> listener) {
        this.kafka = kafka;
        this.topic = topic;
        this.group = group;
        this.listener = listener;
        this.garbage = new FaultLog("Reading a message on " + topic.name());
        this.lag = new ConsumerLag(topic, metrics);
    }

    /** Shares the topic's partitions with the other members of a consumer group. */
    public static Loop inGroup(
            Kafka kafka, Topic topic, String group, MeterRegistry metrics, Consumer<byte[]> listener) {
        return new HintReader(kafka, topic, group, metrics, listener).start();
    }

    /** Reads the whole of a topic that is not partitioned. */
    public static Loop alone(Kafka kafka, Topic topic, MeterRegistry metrics, Consumer<byte[]> listener) {
        return new HintReader(kafka, topic, null, metrics, listener).start();
    }

    private Loop start() {
        return Loop.start("Reading " + topic.name(), this::poll, this::disconnect);
    }

    private Duration poll() throws InterruptedException {
        if (consumer == null) {
            consumer = connect();
        }
        for (ConsumerRecord<byte[], byte[]> record : next(consumer)) {
            try {
                listener.accept(requireNonNullElse(record.value(), new byte[0]));
            } catch (RuntimeException e) {
                garbage.report(e);
            }
        }
        lag.measure(consumer);
        return Duration.ZERO;
    }

    /** The client retries whatever can be retried, so one that throws may never work again, and is replaced. */
    private ConsumerRecords<byte[], byte[]> next(KafkaConsumer<byte[], byte[]> connected) {
        try {
            return connected.poll(Duration.ofSeconds(1));
        } catch (InterruptException closing) {
            throw closing;
        } catch (RuntimeException e) {
            consumer = null;
            connected.close(CloseOptions.timeout(Duration.ZERO));
            throw e;
        }
    }

    private KafkaConsumer<byte[], byte[]> connect() throws InterruptedException {
        topic.createIfMissing(kafka);
        Map<String, Object> settings = new HashMap<>();
        settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "latest");
        settings.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        settings.put(ConsumerConfig.REQUEST_TIMEOUT_MS_CONFIG, 5_000);
        settings.put(ConsumerConfig.METADATA_MAX_AGE_CONFIG, 5_000);
        KafkaConsumer<byte[], byte[]> connected = kafka.consumer(settings);
        if (group == null) {
            connected.assign(List.of(new TopicPartition(topic.name(), 0)));
        } else {
            connected.subscribe(List.of(topic.name()));
        }
        return connected;
    }

    private void disconnect() {
        if (consumer != null) {
            consumer.close(CloseOptions.timeout(Duration.ofMillis(500)));
        }
    }
}
