package io.grantline.shared.kafka;

import static java.util.stream.Collectors.joining;

import io.grantline.shared.SetupException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * How to reach the cluster.
 *
 * @param clientProperties the operator's settings, such as TLS and SASL; those that Grantline depends on override them
 * @param eventsTopicName where the game publishes its events
 */
public record Kafka(
        String bootstrap, Map<String, String> clientProperties, String topicPrefix, String eventsTopicName) {
    private static final String PENDING = ".pending";
    private static final String FINISHED = ".finished";
    private static final String DEAD_LETTERS = ".events.dead";
    private static final String OUTCOMES = ".outcomes";
    private static final Pattern EVENTS_TOPIC_NAME = Pattern.compile("[A-Za-z0-9._-]{1,249}");
    private static final Pattern TOPIC_NAME = Pattern.compile("[A-Za-z0-9._-]{1,200}");
    private static final Pattern SERVERS = Pattern.compile("[^,\\s]+:\\d{1,5}(,\\s*[^,\\s]+:\\d{1,5})*");

    public Kafka {
        if (!SERVERS.matcher(bootstrap).matches()) {
            throw new SetupException("GRANTLINE_KAFKA_BOOTSTRAP must be host:port, or several with commas between.");
        }
        if (!TOPIC_NAME.matcher(topicPrefix).matches()) {
            throw new SetupException("The topic prefix must be 1 to 200 letters, digits and ._-");
        }
        if (!EVENTS_TOPIC_NAME.matcher(eventsTopicName).matches()) {
            throw new SetupException("GRANTLINE_EVENTS_TOPIC must be 1 to 249 letters, digits and ._-");
        }
        if (Stream.of(PENDING, FINISHED, DEAD_LETTERS, OUTCOMES)
                .anyMatch(own -> eventsTopicName.equals(topicPrefix + own))) {
            throw new SetupException("GRANTLINE_EVENTS_TOPIC names " + eventsTopicName
                    + ", which Grantline writes itself. Choose another.");
        }
    }

    /** With the events topic named after the prefix. */
    public Kafka(String bootstrap, Map<String, String> clientProperties, String topicPrefix) {
        this(bootstrap, clientProperties, topicPrefix, topicPrefix + ".events");
    }

    /** Nudges, partitioned by player. */
    public Topic pendingTopic() {
        return Topic.forHints(topicPrefix + PENDING, true);
    }

    /** Finished requests, which every intake reads whole. */
    public Topic finishedTopic() {
        return Topic.forHints(topicPrefix + FINISHED, false);
    }

    public Topic eventsTopic() {
        return new Topic(eventsTopicName, true, Map.of());
    }

    /** Events that could not be used. */
    public Topic deadLettersTopic() {
        return new Topic(topicPrefix + DEAD_LETTERS, false, Map.of());
    }

    public Topic outcomesTopic() {
        return new Topic(topicPrefix + OUTCOMES, true, Map.of());
    }

    List<Topic> topics() {
        return List.of(pendingTopic(), finishedTopic(), eventsTopic(), deadLettersTopic(), outcomesTopic());
    }

    public String eventsGroup() {
        return topicPrefix + ".campaigns";
    }

    public String workerGroup() {
        return topicPrefix + ".workers";
    }

    public Producer<byte[], byte[]> producer(Map<String, Object> settings) {
        return open(() -> new KafkaProducer<>(producerSettings(settings)));
    }

    /** A consumer that commits no offset by itself, and whose partitions go to others soon after it dies. */
    public KafkaConsumer<byte[], byte[]> consumer(Map<String, Object> settings) {
        return open(() -> new KafkaConsumer<>(consumerSettings(settings)));
    }

    Admin admin() {
        return open(() -> Admin.create(adminSettings()));
    }

    Map<String, Object> producerSettings(Map<String, Object> settings) {
        Map<String, Object> all = with(settings);
        all.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
        all.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
        // Repeats are harmless, and an idempotent producer can lose its first batch to a new topic (KAFKA-15591).
        all.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, false);
        return all;
    }

    Map<String, Object> consumerSettings(Map<String, Object> settings) {
        Map<String, Object> all = with(settings);
        all.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
        all.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
        all.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        all.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        all.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 6_000);
        all.putIfAbsent(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1_000);
        return all;
    }

    Map<String, Object> adminSettings() {
        return with(Map.of(
                AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG,
                5_000,
                AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
                5_000));
    }

    /** The library says only that it failed, and leaves the reason in a cause that no warning would show. */
    private <T> T open(Supplier<T> client) {
        try {
            return client.get();
        } catch (KafkaException e) {
            throw new KafkaException("Cannot use Kafka at " + bootstrap + ": " + causesOf(e), e);
        }
    }

    static String causesOf(Throwable fault) {
        return Stream.iterate(fault, Objects::nonNull, Throwable::getCause)
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .distinct()
                .collect(joining(": "));
    }

    private Map<String, Object> with(Map<String, Object> settings) {
        Map<String, Object> all = new HashMap<>(clientProperties);
        all.put(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrap);
        all.putIfAbsent(AdminClientConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        all.putIfAbsent(AdminClientConfig.METRIC_REPORTER_CLASSES_CONFIG, "");
        all.putIfAbsent(AdminClientConfig.SOCKET_CONNECTION_SETUP_TIMEOUT_MS_CONFIG, 3_000);
        all.putIfAbsent(AdminClientConfig.SOCKET_CONNECTION_SETUP_TIMEOUT_MAX_MS_CONFIG, 5_000);
        all.putAll(settings);
        return all;
    }

    /** Leaves out the client properties, which may hold secrets. */
    @Override
    public String toString() {
        return bootstrap;
    }
}
