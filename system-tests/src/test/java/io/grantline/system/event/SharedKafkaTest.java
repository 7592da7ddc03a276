package io.grantline.system.event;

import static io.grantline.system.event.Campaigns.CATALOG;
import static io.grantline.system.event.Campaigns.pairs;
import static io.grantline.system.fixture.Json.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Reply;
import io.grantline.system.fixture.Servers;
import io.grantline.system.fixture.Sql;
import io.grantline.system.fixture.Terminal;
import io.grantline.system.fixture.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A deployment, and a copy of its database that runs beside it on the same Kafka under the same prefix. */
@TestMethodOrder(MethodOrderer.MethodName.class) // The first test finishes the pending request.
class SharedKafkaTest {
    @RegisterExtension
    static final Deployment game = new Deployment().catalog(CATALOG);

    private static final String TWIN = "twin";
    private static final String COPY = Servers.uniqueName();
    private static Terminal terminal;
    private static Sql copy;

    // A request that is pending in both databases, and the locks that keep it so.
    private static Call pending;
    private static Connection originalsLock;
    private static Connection copysLock;

    private final Topics topics = new Topics(game.kafka());

    @BeforeAll
    static void startTheCopy(@TempDir Path folder) throws IOException {
        game.api().player(TWIN).give("{coin: 1}");
        pending = game.api().player(TWIN).adjust("{coin: 7}");
        originalsLock = lockTwin(game.sql());
        pending.noWait().send().expect(202);
        game.restart(() -> {
            unlock(originalsLock);
            copy = copyOfTheDatabase();
            originalsLock = lockTwin(game.sql());
            copysLock = lockTwin(copy);
        });
        Files.writeString(folder.resolve("catalog.yaml"), CATALOG);
        terminal = new Terminal(folder).export(game.environment()).export(Map.of("GRANTLINE_DATABASE_URL", copy.url()));
        terminal.grantline("dev --catalog catalog.yaml");
        await().atMost(Duration.ofMinutes(2))
                .ignoreExceptions()
                .untilAsserted(() -> terminal.api().player("first").give("{coin: 1}"));
    }

    @AfterAll
    static void stopTheCopy() {
        terminal.close();
        Servers.shared().dropDatabase(COPY);
    }

    @Test
    void eachPaysEveryEventEvenThoseThatTheOtherReadWhileItWasStopped() {
        topics.publish(pairs("both-", 100, 4));
        awaitCoins(game.sql(), "both-", 200);
        awaitCoins(copy, "both-", 200);

        game.restart(() -> {
            topics.publish(pairs("later-", 100, 4));
            awaitCoins(copy, "later-", 200);
        });
        awaitCoins(game.sql(), "later-", 200);
    }

    /** The request was pending when the copy was made, so the copy's message names it exactly. */
    @Test
    void aWaitingCallerGetsNoAnswerThatTheCopyOrAnOutsiderSent() {
        await().until(() -> {
            terminal.api().player("warm").give("{coin: 1}");
            return !messagesOn("warm").isEmpty();
        });
        CompletableFuture<Reply> answer = pending.via(game.api()).sendAsync();
        unlock(copysLock);

        var foreign =
                await().until(() -> messagesOn(TWIN), found -> !found.isEmpty()).get(0);
        topics.send(List.of(
                new ProducerRecord<>(foreign.topic(), foreign.key(), foreign.value()),
                new ProducerRecord<>(foreign.topic(), foreign.value())));

        // The wait may run out, but must never end with a success.
        await().during(Duration.ofSeconds(1))
                .until(() -> !answer.isDone() || answer.join().status() == 202);
        unlock(originalsLock);
        await().untilAsserted(() -> pending.via(game.api()).send().succeeded());
        assertThat(game.api().player(TWIN).balances()).isEqualTo(json("{coin: 8}"));
    }

    private static Sql copyOfTheDatabase() {
        String url = game.sql().url();
        Sql server = new Sql(url.replace(game.topicPrefix(), "postgres"));
        server.run(server.run("SELECT format('CREATE DATABASE %I TEMPLATE %I', ?, ?)", COPY, game.topicPrefix())
                .get(0));
        return new Sql(url.replace(game.topicPrefix(), COPY));
    }

    private static void unlock(Connection lock) {
        try {
            lock.close();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Connection lockTwin(Sql sql) {
        try {
            Connection connection = sql.connect();
            connection.setAutoCommit(false);
            connection.createStatement().execute("SELECT FROM players WHERE player_id = 'twin' FOR NO KEY UPDATE");
            return connection;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private List<ConsumerRecord<byte[], byte[]>> messagesOn(String playerId) {
        return topics.read(game.kafka().finishedTopic()).stream()
                .filter(message -> new String(message.value(), UTF_8).startsWith(playerId))
                .toList();
    }

    private static void awaitCoins(Sql sql, String playerPrefix, int coins) {
        await().untilAsserted(() -> assertThat(sql.number(
                        "SELECT coalesce(sum((balances ->> 'coin')::int), 0) FROM players WHERE starts_with(player_id, ?)",
                        playerPrefix))
                .isEqualTo(coins));
    }
}
