package io.grantline.ops.settings;

import java.util.Locale;
import picocli.CommandLine.Option;

/** What a server logs, and in which form. */
public final class LogOptions {
    enum Format {
        TEXT,
        JSON
    }

    enum Level {
        ERROR,
        WARN,
        INFO,
        DEBUG
    }

    @Setting
    @Option(names = "--log-format", paramLabel = "FORMAT", description = "text (the default) or json.")
    private Format format = Format.TEXT;

    @Setting
    @Option(names = "--log-level", paramLabel = "LEVEL", description = "error, warn, info (the default) or debug.")
    private Level level = Level.INFO;

    @Setting
    @Option(names = "--audit-log", description = "Log every finished request, with its player and outcome.")
    private boolean audit;

    /** Call this before anything logs: logback.xml reads these properties once. */
    public void apply() {
        System.setProperty("grantline.log.format", format.name().toLowerCase(Locale.ROOT));
        System.setProperty("grantline.log.level", level.name());
        System.setProperty("grantline.log.audit", audit ? "INFO" : "OFF");
    }
}
