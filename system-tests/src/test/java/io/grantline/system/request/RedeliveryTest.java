package io.grantline.system.request;

import static io.grantline.system.fixture.Json.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Reply;
import io.grantline.system.fixture.Servers;
import io.grantline.system.fixture.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RedeliveryTest {
    private static final Duration SWEEPERS_PATIENCE = Duration.ofMillis(200);

    @RegisterExtension
    static final Deployment game = new Deployment();

    /** Without Kafka everything still works, through the sweeper, so only this shows that nudges arrive. */
    @BeforeAll
    static void aRequestFinishesSoonerThanTheSweeperCouldFindIt() {
        await().until(() -> {
            JsonNode request = game.newPlayer().claim("tip").send().ok();
            Instant accepted = Instant.parse(request.path("acceptedAt").asText());
            return Instant.parse(request.path("finishedAt").asText()).isBefore(accepted.plus(SWEEPERS_PATIENCE));
        });
    }

    /** A worker drops its hints until it has found their topic. */
    @BeforeAll
    static void finishesAreAnnounced() {
        await().until(() -> {
            game.newPlayer().claim("tip").send().succeeded();
            return !new Topics(game.kafka()).read(game.kafka().finishedTopic()).isEmpty();
        });
    }

    @Test
    void aFailedRequestStaysFailedWhenItsCauseIsGoneAndItsMessageComesAgain() throws Exception {
        Player player = game.newPlayer();
        Call spend = player.adjust("{coin: -5}");
        Reply failed = spend.send();
        failed.failed(409, "insufficient-assets");
        player.give("{coin: 5}");

        repeatEveryMessage(game.topicPrefix() + ".pending", player);
        repeatEveryMessage(game.topicPrefix() + ".finished", player);
        // This nudge follows the repeats on the player's partition.
        player.give("{gem: 1}");

        assertThat(spend.send().text()).isEqualTo(failed.text());
        assertThat(player.finished(failed).path("error")).isEqualTo(failed.json());
        assertThat(player.balances()).isEqualTo(json("{coin: 5, gem: 1}"));
    }

    private static void repeatEveryMessage(String topic, Player named) throws Exception {
        Map<String, Object> settings =
                Map.of("bootstrap.servers", Servers.shared().bootstrap(), "auto.offset.reset", "earliest");
        try (var consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
                var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
            var messages = new ArrayList<ConsumerRecord<byte[], byte[]>>();
            consumer.assign(consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList());
            await().until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(messages::add);
                return messages.stream().anyMatch(message -> new String(message.value(), UTF_8).contains(named.id()));
            });
            for (var message : messages) {
                producer.send(new ProducerRecord<>(
                                topic, message.partition(), message.key(), message.value(), message.headers()))
                        .get();
            }
        }
    }
}
