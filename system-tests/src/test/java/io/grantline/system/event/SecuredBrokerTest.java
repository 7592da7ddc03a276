package io.grantline.system.event;

import static io.grantline.system.event.Campaigns.CATALOG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.grantline.shared.kafka.Kafka;
import io.grantline.system.fixture.Event;
import io.grantline.system.fixture.Program;
import io.grantline.system.fixture.Servers;
import io.grantline.system.fixture.Sql;
import io.grantline.system.fixture.Terminal;
import io.grantline.system.fixture.Topics;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("own-servers")
class SecuredBrokerTest {
    private static final String PASSWORD = "the-brokers-password";
    private static final String LOGIN =
            "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"" + PASSWORD
                    + "\"";

    private static final Map<String, String> BROKER = Map.of(
            "listener.security.protocol.map", "PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT",
            "inter.broker.listener.name", "PLAINTEXT",
            "sasl.enabled.mechanisms", "PLAIN",
            "sasl.mechanism.inter.broker.protocol", "PLAIN",
            "listener.name.plaintext.plain.sasl.jaas.config",
                    LOGIN.formatted("admin") + " user_admin=\"%1$s\" user_grantline=\"%1$s\";".formatted(PASSWORD),
            "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
            "super.users", "User:admin;User:ANONYMOUS");

    @Test
    void withSaslAndNoRightToCreateTopicsItNamesThemAndThenWorks(@TempDir Path folder) throws Exception {
        String name = Servers.uniqueName();
        Sql sql = Servers.shared().createDatabase(name);
        List<String> needed =
                List.of("studio.pending", "studio.finished", "studio-game", "studio.events.dead", "studio.outcomes");
        try (var broker = Servers.startOwnBroker(folder.resolve("kafka"), 0, BROKER);
                var terminal = new Terminal(folder)) {
            Files.write(
                    folder.resolve("kafka.properties"),
                    client("grantline").entrySet().stream().map(String::valueOf).toList());
            Files.writeString(folder.resolve("catalog.yaml"), CATALOG);
            Program dev = terminal.export(Map.of(
                            "GRANTLINE_DATABASE_URL", sql.url(),
                            "GRANTLINE_KAFKA_BOOTSTRAP", broker.bootstrap(),
                            "GRANTLINE_KAFKA_CONFIG", "kafka.properties",
                            "GRANTLINE_TOPIC_PREFIX", "studio",
                            "GRANTLINE_EVENTS_TOPIC", "studio-game"))
                    .grantline("dev --catalog catalog.yaml");
            dev.awaitOutput("Create these topics, and let Grantline read and write them: " + String.join(", ", needed));

            var topics = new Topics(new Kafka(broker.bootstrap(), client("admin"), "studio", "studio-game"));
            try (var admin = topics.admin()) {
                admin.createAcls(List.of(
                                allow(ResourceType.TOPIC, AclOperation.READ),
                                allow(ResourceType.TOPIC, AclOperation.WRITE)))
                        .all()
                        .get();
                admin.createTopics(needed.stream()
                                .map(topic -> new NewTopic(topic, 1, (short) 1))
                                .toList())
                        .all()
                        .get();
            }
            topics.publish(List.of(Event.of("stepped", "secured")));

            await().untilAsserted(() -> assertThat(Outcomes.relayed(sql, topics).values())
                    .extracting(event -> event.path("subject").asText())
                    .containsExactly("secured"));
            assertThat(dev.toString()).doesNotContain(PASSWORD);
        } finally {
            Servers.shared().dropDatabase(name);
        }
    }

    private static Map<String, String> client(String user) {
        return Map.of(
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                LOGIN.formatted(user) + ";");
    }

    private static AclBinding allow(ResourceType type, AclOperation operation) {
        return new AclBinding(
                new ResourcePattern(type, "studio", PatternType.PREFIXED),
                new AccessControlEntry("User:grantline", "*", operation, AclPermissionType.ALLOW));
    }
}
