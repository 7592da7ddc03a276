package io.grantline.system.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.grantline.shared.db.Database;
import io.grantline.shared.kafka.ConsumerLag;
import io.grantline.shared.kafka.Topic;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Topics;
import io.grantline.system.payout.Payout;
import io.grantline.worker.payout.PayoutMetrics;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The gauges of work that waits, read while nothing takes that work. */
class BacklogMetricsTest {
    @RegisterExtension
    static final Deployment game = new Deployment().workers(0);

    private final MeterRegistry meters = new SimpleMeterRegistry();

    @Test
    void onlyARunningPayoutHasRowsLeft() {
        Payout payout = Payout.started(game.api(), "welcome", "p1", "p2", "p3");
        try (var database = Database.connect(game.sql().url(), "worker", 1, meters)) {
            var metrics = new PayoutMetrics(database, meters);

            metrics.measure();
            assertThat(gauge("grantline.payout.rows.left")).isEqualTo(3);

            payout.send("pause").ok();
            metrics.measure();
            assertThat(gauge("grantline.payout.rows.left")).isZero();
        }
    }

    @Test
    void lagIsWhatAConsumerHasNotRead() throws InterruptedException {
        var topic = new Topic(game.topicPrefix() + ".lagging", false, Map.of());
        topic.createIfMissing(game.kafka());
        new Topics(game.kafka()).send(Collections.nCopies(7, new ProducerRecord<>(topic.name(), new byte[1])));
        try (var consumer = game.kafka().consumer(Map.of("max.poll.records", 2, "auto.offset.reset", "earliest"))) {
            consumer.assign(List.of(new TopicPartition(topic.name(), 0)));
            await().pollInSameThread()
                    .until(() -> consumer.poll(Duration.ofSeconds(1)).count() == 2);

            new ConsumerLag(topic, meters).measure(consumer);
        }

        assertThat(gauge("grantline.consumer.lag")).isEqualTo(5);
    }

    private double gauge(String name) {
        return meters.get(name).gauge().value();
    }
}
