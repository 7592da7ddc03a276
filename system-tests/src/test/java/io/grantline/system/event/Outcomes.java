package io.grantline.system.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.cloudevents.CloudEvent;
import io.cloudevents.kafka.KafkaMessageFactory;
import io.grantline.economy.IdFormat;
import io.grantline.system.fixture.ApiDescription;
import io.grantline.system.fixture.Json;
import io.grantline.system.fixture.Sql;
import io.grantline.system.fixture.Topics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads outcome events as a game server would. */
final class Outcomes {
    private Outcomes() {}

    /** Waits for the outbox to empty, and returns the events by id, each checked against the SDK and the schema. */
    static Map<String, JsonNode> relayed(Sql sql, Topics topics) {
        await().until(() -> sql.number("SELECT count(*) FROM outbox") == 0);
        Map<String, JsonNode> byId = new HashMap<>();
        for (var record : topics.read(topics.kafka().outcomesTopic())) {
            CloudEvent event = KafkaMessageFactory.createReader(record).toEvent();
            JsonNode json = Json.parse(new String(record.value(), UTF_8));
            ApiDescription.checkSchema("OutcomeEvent", json);
            assertThat(new String(record.key(), UTF_8)).isEqualTo(event.getSubject());
            assertThat(byId.computeIfAbsent(event.getId(), id -> json))
                    .as("a repeat")
                    .isEqualTo(json);
        }
        return byId;
    }

    /** The ledger's transactions and the failed requests. */
    static List<String> expectedIds(Sql sql) {
        Stream<String> transactions = sql
                .run(
                        "SELECT players.number || ' ' || transactions.number FROM transactions JOIN players USING (player_id)")
                .stream()
                .map(numbers -> numbers.split(" ", 2))
                .map(numbers -> IdFormat.TRANSACTION.format(Long.parseLong(numbers[0]), Long.parseLong(numbers[1])));
        Stream<String> failures = sql.run("SELECT request_id FROM request_states WHERE state = 'FAILED'").stream()
                .map(id -> IdFormat.REQUEST.format(Long.parseLong(id)));
        return Stream.concat(transactions, failures).toList();
    }
}
