package io.grantline.system.monitoring;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.grantline.system.fixture.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The alert rules and the dashboard, as they are shipped. */
final class MonitoringFiles {
    static final Path FOLDER = Terminal.CHECKOUT.resolve("ops/monitoring");
    static final String GUIDE = "docs/monitoring.md";

    private MonitoringFiles() {}

    static JsonNode read(String name) throws IOException {
        return new YAMLMapper().readTree(FOLDER.resolve(name).toFile());
    }

    static List<String> queriesIn(String name) throws IOException {
        return read(name).findValuesAsText("expr");
    }
}
