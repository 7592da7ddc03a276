package io.grantline.system.event;

import static io.grantline.system.event.Campaigns.CATALOG;
import static io.grantline.system.event.Campaigns.awaitConsumedAndApplied;
import static io.grantline.system.event.Campaigns.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Topics;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Where the intakes read on from. */
class OffsetsTest {
    @RegisterExtension
    static final Deployment game = new Deployment().catalog(CATALOG);

    private final Topics topics = new Topics(game.kafka());
    private final TopicPartition partition = new TopicPartition(game.kafka().eventsTopicName(), 0);
    private final Player player = game.newPlayer();
    private long start;

    @BeforeEach
    void readOneEvent() {
        send(game.newPlayer(), 1);
        awaitConsumedAndApplied(game);
        start = game.sql().number("SELECT next_offset FROM kafka_offsets WHERE partition = 0");
    }

    @Test
    void anUpgradeReadsOnFromItsGroupOnceAndDeletingTheOffsetsReadsEverythingAgain() {
        String group = game.kafka().formerEventsGroup();
        game.restart(() -> {
            send(player, 5);
            ask(admin -> admin.alterConsumerGroupOffsets(group, Map.of(partition, new OffsetAndMetadata(start + 3)))
                    .all());
            game.sql().run("DELETE FROM kafka_offsets; UPDATE kafka_state SET offsets_in_group = true");
        });
        awaitConsumedAndApplied(game);
        assertThat(coins()).isEqualTo(2);

        game.sql().run("DELETE FROM kafka_offsets");

        await().until(() -> coins() == 5);
        assertThat(ask(admin -> admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
                        .get(partition)
                        .offset())
                .isEqualTo(start + 3);
    }

    @Test
    void eventsThatKafkaDeletedUnreadAreCounted() {
        double before = lost();
        game.restart(() -> {
            send(player, 5);
            ask(admin -> admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(start + 3)))
                    .all());
        });

        awaitConsumedAndApplied(game);
        assertThat(coins()).isEqualTo(2);
        assertThat(lost() - before).isEqualTo(3);
    }

    /** As after the cluster has lost the end of a partition. */
    @Test
    void anOffsetPastTheEndSkipsNothingAndCountsAsNoLoss() {
        double before = lost();
        game.restart(() -> {
            send(player, 2);
            game.sql().run("UPDATE kafka_offsets SET next_offset = 1000 WHERE partition = 0");
        });

        await().until(() -> coins() == 2);
        await().until(() ->
                game.sql().number("SELECT next_offset FROM kafka_offsets WHERE partition = 0") == start + 2);
        assertThat(lost()).isEqualTo(before);
    }

    private void send(Player to, int events) {
        topics.send(
                Stream.generate(() -> new ProducerRecord<byte[], byte[]>(partition.topic(), 0, null, step(to).bytes()))
                        .limit(events)
                        .toList());
    }

    private long coins() {
        return game.sql().number("SELECT count(*) FROM transactions WHERE player_id = ?", player.id());
    }

    private static double lost() {
        return game.meters().get("grantline.events.lost").counter().count();
    }

    private <T> T ask(Function<Admin, KafkaFuture<T>> question) {
        try (var admin = topics.admin()) {
            return assertThat(question.apply(admin))
                    .succeedsWithin(Duration.ofSeconds(30))
                    .actual();
        }
    }
}
