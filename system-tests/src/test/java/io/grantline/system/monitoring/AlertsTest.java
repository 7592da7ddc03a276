package io.grantline.system.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.grantline.system.fixture.Guide;
import io.grantline.system.fixture.Terminal;
import io.grantline.system.fixture.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("own-servers")
class AlertsTest {
    @TempDir
    Path folder;

    @Test
    void theRulesPassTheirUnitTests() throws IOException {
        assertThat(promtool("check config --lint-fatal prometheus.yml")).contains("SUCCESS");
        assertThat(promtool("test rules alerts-test.yml")).contains("SUCCESS");
    }

    @Test
    void everyAlertHasATestAndARunbookEntry() throws IOException {
        List<JsonNode> rules = MonitoringFiles.read("alerts.yml").findParents("alert");
        List<String> tested = MonitoringFiles.read("alerts-test.yml").findValuesAsText("alertname");
        String guide = Guide.read(MonitoringFiles.GUIDE).markdown();

        assertThat(rules).isNotEmpty().allSatisfy(rule -> {
            String name = rule.required("alert").asText();
            assertThat(tested).contains(name);
            assertThat(guide).contains("\n### " + name + "\n");
            assertThat(rule.at("/annotations/runbook").asText())
                    .isEqualTo(MonitoringFiles.GUIDE + "#" + name.toLowerCase(Locale.ROOT));
        });
    }

    @Test
    void theDashboardsQueriesAreValid() throws IOException {
        var rules = MonitoringFiles.queriesIn("grafana/dashboard.json").stream()
                .map(query -> Map.of("record", "panel", "expr", query.replace("$__rate_interval", "1m")))
                .toList();
        Path file = folder.resolve("panels.yml");
        new YAMLMapper().writeValue(file.toFile(), Map.of("groups", List.of(Map.of("name", "all", "rules", rules))));

        assertThat(promtool("check rules --lint=none '" + file + "'")).contains(rules.size() + " rules found");
    }

    private String promtool(String arguments) throws IOException {
        try (var terminal = new Terminal(Files.createTempDirectory(folder, "terminal"))) {
            Tools.require(terminal, "command -v promtool", "promtool, which comes with Prometheus");
            return terminal.export(Map.of("FOLDER", MonitoringFiles.FOLDER.toString()))
                    .start("cd \"$FOLDER\"; promtool " + arguments)
                    .output();
        }
    }
}
