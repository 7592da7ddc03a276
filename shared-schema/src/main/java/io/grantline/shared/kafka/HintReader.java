package io.grantline.shared.kafka;

import static java.util.Objects.requireNonNullElse;

import io.grantline.shared.background.Bisection;
import io.grantline.shared.background.FaultLog;
import io.grantline.shared.background.Loop;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a {@link HintSender} sends from now on. It keeps no offsets: the database covers what it misses.
 * The listener gets all that arrived together, and may get a message twice.
 */
public final class HintReader {
    private HintReader() {}

    /** Shares the topic's partitions with the other members of a consumer group. */
    public static Loop inGroup(
            Kafka kafka, Topic topic, String group, MeterRegistry metrics, Consumer<List<byte[]>> listener) {
        return start(kafka, topic, group, metrics, listener);
    }

    /** Reads the whole of a topic that is not partitioned. */
    public static Loop alone(Kafka kafka, Topic topic, MeterRegistry metrics, Consumer<List<byte[]>> listener) {
        return start(kafka, topic, null, metrics, listener);
    }

    private static Loop start(
            Kafka kafka, Topic topic, @Nullable String group, MeterRegistry metrics, Consumer<List<byte[]>> listener) {
        Map<String, Object> settings = new HashMap<>();
        settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "latest");
        settings.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        TopicReader reader = new TopicReader(kafka, topic, settings, metrics);
        FaultLog garbage = new FaultLog("Reading a message on " + topic.name());
        return Loop.start("Reading " + topic.name(), () -> pass(reader, listener, garbage), reader::close);
    }

    private static Duration pass(TopicReader reader, Consumer<List<byte[]>> listener, FaultLog garbage)
            throws InterruptedException {
        List<byte[]> messages = new ArrayList<>();
        reader.poll().forEach(record -> messages.add(requireNonNullElse(record.value(), new byte[0])));
        Bisection.run(messages, listener, (message, fault) -> garbage.report(fault));
        return Duration.ZERO;
    }
}
