package io.grantline.ops.settings;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The addresses that a production role listens on. */
public final class HostOptions {
    @Setting
    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "The address to listen on. Default: ${DEFAULT-VALUE}.")
    private String host = "0.0.0.0";

    @Setting
    @Option(
            names = "--management-host",
            paramLabel = "ADDRESS",
            description = "The address of the management port, if it differs.")
    private @Nullable String managementHost;

    public String host() {
        return host;
    }

    public String managementHost() {
        return Objects.requireNonNullElse(managementHost, host);
    }
}
