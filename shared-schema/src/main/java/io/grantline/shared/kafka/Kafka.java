package io.grantline.shared.kafka;

import io.grantline.shared.SetupException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * How to reach the cluster.
 *
 * @param clientProperties the operator's settings, such as TLS and SASL; those that Grantline depends on override them
 */
public record Kafka(String bootstrap, Map<String, String> clientProperties, String topicPrefix) {
    private static final Pattern TOPIC_NAME = Pattern.compile("[A-Za-z0-9._-]{1,200}");
    private static final Pattern SERVERS = Pattern.compile("[^,\\s]+:\\d{1,5}(,\\s*[^,\\s]+:\\d{1,5})*");

    public Kafka {
        if (!SERVERS.matcher(bootstrap).matches()) {
            throw new SetupException("GRANTLINE_KAFKA_BOOTSTRAP must be host:port, or several with commas between.");
        }
        if (!TOPIC_NAME.matcher(topicPrefix).matches()) {
            throw new SetupException("The topic prefix must be 1 to 200 letters, digits and ._-");
        }
    }

    /** Nudges, partitioned by player. */
    public Topic pendingTopic() {
        return Topic.forHints(topicPrefix + ".pending", true);
    }

    /** Finished requests, which every intake reads whole. */
    public Topic finishedTopic() {
        return Topic.forHints(topicPrefix + ".finished", false);
    }

    public String workerGroup() {
        return topicPrefix + ".workers";
    }

    public Producer<byte[], byte[]> producer(Map<String, Object> settings) {
        return new KafkaProducer<>(with(settings), new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** A consumer that commits no offset by itself, and whose partitions go to others soon after it dies. */
    public KafkaConsumer<byte[], byte[]> consumer(Map<String, Object> settings) {
        Map<String, Object> all = with(settings);
        all.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        all.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        all.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 6_000);
        all.putIfAbsent(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1_000);
        return new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    Admin admin() {
        return Admin.create(with(Map.of(
                AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG,
                5_000,
                AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
                5_000)));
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
