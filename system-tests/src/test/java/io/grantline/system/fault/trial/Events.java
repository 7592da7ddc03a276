package io.grantline.system.fault.trial;

import static io.grantline.system.fixture.Json.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.shared.kafka.Kafka;
import io.grantline.system.fixture.Tokens;
import io.grantline.system.fixture.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;

/** The game servers that publish events: over Kafka, over HTTP, or over both. */
final class Events implements AutoCloseable {
    private static final String STAFF = Tokens.staff("grant");

    private final Trial trial;
    private final String topic;
    private final Producer<byte[], byte[]> producer;
    private final int partitions;
    private final AtomicLong published = new AtomicLong();
    private volatile Exception undelivered;

    Events(Trial trial, Kafka kafka) {
        this.trial = trial;
        topic = kafka.eventsTopicName();
        producer = new Topics(kafka)
                .producer(Map.of(
                        ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG,
                        600_000,
                        ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG,
                        3_000));
        partitions = producer.partitionsFor(topic).size();
    }

    void publish(Gamer gamer, Random random) {
        String id = gamer.id() + "." + gamer.nextKey();
        String event = event(id, gamer.id());
        int route = random.nextInt(5);
        if (route <= 2) {
            send(random.nextInt(partitions), event);
        }
        Set<Answer> answers = route < 2
                ? Set.of()
                : Set.of(trial.http()
                        .insist(
                                route,
                                Ask.post("/v1/events", STAFF, event)
                                        .with("Content-Type", "application/cloudevents+json")));
        published.incrementAndGet();
        trial.record(new Exchange(gamer.id(), id, Exchange.CAMPAIGN, json("{}"), false, 0, 0, Set.of(), answers));
    }

    /** Sends an event for the player to each partition, and returns how many that is. */
    int publishToEachPartition(String playerId) {
        for (int partition = 0; partition < partitions; partition++) {
            send(partition, event(playerId + "." + partition, playerId));
        }
        return partitions;
    }

    long published() {
        return published.get();
    }

    /** Fails unless Kafka has acknowledged every event. */
    void flush() {
        producer.flush();
        assertThat(undelivered).isNull();
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }

    private void send(int partition, String event) {
        Future<RecordMetadata> unused =
                producer.send(new ProducerRecord<>(topic, partition, null, event.getBytes(UTF_8)), (receipt, fault) -> {
                    if (fault != null) {
                        undelivered = fault;
                    }
                });
    }

    private static String event(String id, String playerId) {
        return json(
                        "{specversion: '1.0', source: '/game', type: '%s', id: '%s', subject: '%s', time: '%s', data: {}}",
                        Rules.EVENT_TYPE, id, playerId, Instant.now())
                .toString();
    }
}
