package io.grantline.shared.kafka;

import static java.util.Objects.requireNonNullElse;

import io.grantline.shared.background.FaultLog;
import io.grantline.shared.background.Loop;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link HintSender} sends from now on. It keeps no offsets: the database covers what it misses. */
public final class HintReader {
    private HintReader() {}

    /** Shares the topic's partitions with the other members of a consumer group. */
    public static Loop inGroup(
            Kafka kafka, Topic topic, String group, MeterRegistry metrics, Consumer<byte[]> listener) {
        return start(kafka, topic, group, metrics, listener);
    }

    /** Reads the whole of a topic that is not partitioned. */
    public static Loop alone(Kafka kafka, Topic topic, MeterRegistry metrics, Consumer<byte[]> listener) {
        return start(kafka, topic, null, metrics, listener);
    }

    private static Loop start(
            Kafka kafka, Topic topic, @Nullable String group, MeterRegistry metrics, Consumer<byte[]> listener) {
        Map<String, Object> settings = new HashMap<>();
        settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "latest");
        settings.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        TopicReader reader = new TopicReader(kafka, topic, settings, metrics);
        FaultLog garbage = new FaultLog("Reading a message on " + topic.name());
        return Loop.start("Reading " + topic.name(), () -> pass(reader, listener, garbage), reader::close);
    }

    private static Duration pass(TopicReader reader, Consumer<byte[]> listener, FaultLog garbage)
            throws InterruptedException {
        for (ConsumerRecord<byte[], byte[]> record : reader.poll()) {
            try {
                listener.accept(requireNonNullElse(record.value(), new byte[0]));
            } catch (RuntimeException e) {
                garbage.report(e);
            }
        }
        return Duration.ZERO;
    }
}
