package io.grantline.shared.kafka;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicExistsException;

/** A topic that Grantline needs, and how to make it if it is missing. */
public record Topic(String name, boolean partitioned, Map<String, String> settings) {
    private static final int PARTITIONS_PER_BROKER = 4;
    private static final int MAX_REPLICAS = 3;

    /** A hint is worthless within seconds, so little is kept. */
    static Topic forHints(String name, boolean partitioned) {
        String tenMinutes = String.valueOf(Duration.ofMinutes(10).toMillis());
        return new Topic(
                name,
                partitioned,
                Map.of(TopicConfig.RETENTION_MS_CONFIG, tenMinutes, TopicConfig.SEGMENT_MS_CONFIG, tenMinutes));
    }

    /** Creates the topic to suit the cluster, or throws an exception that names it and the cause. */
    public void createIfMissing(Kafka kafka) throws InterruptedException {
        Admin admin = kafka.admin();
        try {
            if (!admin.listTopics().names().get().contains(name)) {
                int brokers = admin.describeCluster().nodes().get().size();
                int partitions = partitioned ? PARTITIONS_PER_BROKER * brokers : 1;
                NewTopic topic = new NewTopic(name, partitions, (short) Math.min(brokers, MAX_REPLICAS));
                admin.createTopics(List.of(topic.configs(settings))).all().get();
            }
        } catch (ExecutionException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            if (!(cause instanceof TopicExistsException)) {
                throw new KafkaException(
                        "Grantline needs the topic " + name + " at " + kafka + ", and can't find or create it: "
                                + cause.getMessage() + advice(kafka, cause),
                        e);
            }
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    private static String advice(Kafka kafka, Throwable cause) {
        return cause instanceof AuthorizationException || cause instanceof PolicyViolationException
                ? " Create these topics, and let Grantline read and write them: "
                        + kafka.topics().stream().map(Topic::name).collect(joining(", "))
                : "";
    }
}
