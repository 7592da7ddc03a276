package io.grantline.ops.settings;

import java.time.Duration;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The settings that dev, intake and worker share. */
public final class ServerOptions {
    public static final Duration DEFAULT_RETENTION = Duration.ofDays(30);

    @Setting
    @Option(
            names = "--management-port",
            paramLabel = "PORT",
            converter = Converters.Port.class,
            description = "The port of /healthz, /readyz and /metrics. Default: ${DEFAULT-VALUE}.")
    private int managementPort = 8081;

    @Mixin
    private DatabaseOptions database = new DatabaseOptions();

    @Mixin
    private KafkaOptions kafka = new KafkaOptions();

    @Setting
    @Option(
            names = "--retention",
            paramLabel = "DURATION",
            description = "How long a finished request is replayed, in ISO 8601. Default: P30D.")
    private Duration retention = DEFAULT_RETENTION;

    @Mixin
    private LogOptions log = new LogOptions();

    public int managementPort() {
        return managementPort;
    }

    public DatabaseOptions database() {
        return database;
    }

    public KafkaOptions kafka() {
        return kafka;
    }

    public Duration retention() {
        return retention;
    }

    public LogOptions log() {
        return log;
    }
}
