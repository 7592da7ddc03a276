package io.grantline.ops.bench;

import io.grantline.economy.catalog.CatalogSource;
import io.grantline.intake.IntakeSettings;
import io.grantline.ops.client.ApiClient;
import io.grantline.ops.embedded.EmbeddedBroker;
import io.grantline.ops.embedded.EmbeddedDatabase;
import io.grantline.ops.embedded.Loopback;
import io.grantline.ops.embedded.PrivateFolder;
import io.grantline.ops.server.Lifetime;
import io.grantline.ops.server.Management;
import io.grantline.ops.server.MigrateCommand;
import io.grantline.ops.server.Roles;
import io.grantline.ops.settings.ClaimOptions;
import io.grantline.ops.settings.KafkaOptions;
import io.grantline.ops.settings.ServerOptions;
import io.grantline.ops.settings.WorkerOptions;
import io.grantline.ops.token.TokenSigner;
import io.grantline.shared.catalog.CatalogStore;
import io.grantline.shared.db.Database;
import io.grantline.shared.db.DatabaseUrl;
import io.grantline.shared.db.Migrations;
import io.grantline.shared.kafka.Kafka;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** The service with its default settings, on a PostgreSQL and a Kafka that are thrown away afterwards. */
record Rig(
        Path folder,
        String databaseUrl,
        Kafka kafka,
        MeterRegistry metrics,
        int port,
        TokenSigner players,
        TokenSigner staff) {
    static final Duration TOKEN_LIFE = Duration.ofDays(1);

    private static final String ACTOR = "bench";

    static Rig start(Lifetime lifetime, CatalogSource catalog) throws IOException {
        Path dir = Files.createTempDirectory("grantline-bench-");
        lifetime.onClose(() -> FileUtils.deleteDirectory(dir.toFile()));
        PrivateFolder folder = lifetime.own(PrivateFolder.hold(dir));
        String databaseUrl =
                lifetime.own(EmbeddedDatabase.start(dir.resolve("postgres"))).url();
        EmbeddedBroker broker = lifetime.own(EmbeddedBroker.start(dir.resolve("kafka"), 0));
        try (Database database = MigrateCommand.connect(databaseUrl)) {
            Migrations.apply(database);
            new CatalogStore(database).apply(catalog, ACTOR);
        }

        var claims = new ClaimOptions();
        var intake = new IntakeSettings(
                Loopback.HOST,
                0,
                claims.player(folder.secret("player-secret"), null),
                claims.staff(folder.secret("staff-secret"), null),
                List.of(),
                ServerOptions.DEFAULT_RETENTION);
        var kafka = new Kafka(broker.bootstrap(), Map.of(), KafkaOptions.DEFAULT_TOPIC_PREFIX);
        Management management = lifetime.own(new Management(Loopback.HOST, 0));
        int port = new Roles(lifetime, management, databaseUrl, kafka)
                .startBoth(intake, new WorkerOptions().settings(intake.retention()))
                .port();
        return new Rig(
                dir,
                databaseUrl,
                kafka,
                management.metrics(),
                port,
                new TokenSigner(intake.player()),
                new TokenSigner(intake.staff()));
    }

    /** For setting up, and for paths whose cost is not in their calls. {@link Load} is for the others. */
    ApiClient admin() {
        return new ApiClient(Loopback.url(port), staff.staff(ACTOR, "admin", TOKEN_LIFE));
    }

    Connection connect() throws SQLException {
        DatabaseUrl url = DatabaseUrl.parse(databaseUrl);
        return DriverManager.getConnection(url.jdbcUrl(), url.properties());
    }
}
