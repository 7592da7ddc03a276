package io.grantline.shared.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.grantline.shared.background.FaultLog;
import io.grantline.shared.background.Loop;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Sends messages that only make things faster. It never blocks and never throws: what can't be sent is dropped, and the
 * receivers find out from the database.
 */
public final class HintSender {
    private static final int MAX_WAITING = 64;
    private static final Duration TOPIC_CHECK_INTERVAL = Duration.ofSeconds(1);

    /**
     * Nothing lingers for that long: each pass ends with a flush. That puts every partition's message into one request,
     * so that a batch reaches its reader whole, and not as several small ones.
     */
    private static final Map<String, Object> SETTINGS = Map.of(
            ProducerConfig.LINGER_MS_CONFIG, 100,
            ProducerConfig.MAX_BLOCK_MS_CONFIG, 0,
            ProducerConfig.ACKS_CONFIG, "1",
            ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, false,
            ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 3_000,
            ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 3_100,
            ProducerConfig.BUFFER_MEMORY_CONFIG, 8 << 20);

    /** Some messages, which are written only once the topic's partitions are known. */
    @FunctionalInterface
    public interface Hints {
        void writeTo(int partitions, BiConsumer<Integer, String> messages);
    }

    private final BlockingQueue<Hints> waiting = new ArrayBlockingQueue<>(MAX_WAITING);
    private final Kafka kafka;
    private final Topic topic;
    private final FaultLog faults;
    private @Nullable Producer<byte[], byte[]> producer;

    public HintSender(Kafka kafka, Topic topic) {
        this.kafka = kafka;
        this.topic = topic;
        this.faults = new FaultLog("Sending to " + topic.name());
    }

    /** Sends in the background, and keeps the topic in being, until the loop is closed. */
    public Loop start() {
        return Loop.start("Sending to " + topic.name(), this::pass, this::disconnect);
    }

    public void send(Hints hints) {
        boolean unused = waiting.offer(hints);
    }

    private Duration pass() throws InterruptedException {
        if (producer == null) {
            producer = kafka.producer(SETTINGS);
        }
        Producer<byte[], byte[]> connected = producer;
        int partitions;
        try {
            partitions = connected.partitionsFor(topic.name()).size();
        } catch (KafkaException unknownTopic) {
            waiting.clear();
            topic.createIfMissing(kafka);
            return Duration.ofMillis(100);
        }
        Hints hints = waiting.poll(TOPIC_CHECK_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
        for (int taken = 1; hints != null; hints = taken++ < MAX_WAITING ? waiting.poll() : null) {
            hints.writeTo(partitions, (partition, message) -> send(connected, partition, message));
        }
        connected.flush();
        return Duration.ZERO;
    }

    private void send(Producer<byte[], byte[]> connected, int partition, String message) {
        var unused = connected.send(
                new ProducerRecord<>(topic.name(), partition, null, message.getBytes(UTF_8)), (sent, fault) -> {
                    if (fault != null) {
                        faults.report(fault);
                    }
                });
    }

    private void disconnect() {
        if (producer != null) {
            producer.close(Duration.ofMillis(500));
        }
    }
}
