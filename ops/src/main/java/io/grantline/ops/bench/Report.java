package io.grantline.ops.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.grantline.ops.client.Table;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** A run's results, as JSON and as a table. */
final class Report {
    private static final List<Percentile> PERCENTILES = List.of(
            new Percentile("p50", 50),
            new Percentile("p90", 90),
            new Percentile("p99", 99),
            new Percentile("p99.9", 99.9),
            new Percentile("max", 100));

    private record Percentile(String name, double rank) {}

    private Report() {}

    static JsonNode json(int players, Duration length, Map<BenchPath, Measurement> paths, LedgerCheck ledger) {
        ObjectNode report = JsonNodeFactory.instance
                .objectNode()
                .put("cores", Runtime.getRuntime().availableProcessors())
                .put("players", players)
                .put("seconds", length.toSeconds());
        ObjectNode results = report.putObject("paths");
        paths.forEach(
                (path, result) -> describe(results.putObject(path.toString()), result, paths.get(BenchPath.BASELINE)));
        report.putObject("ledger")
                .put("matches", ledger.matches())
                .put("replies", ledger.replies())
                .put("transactions", ledger.transactions())
                .put("playersAmiss", ledger.playersAmiss());
        return report;
    }

    static String text(JsonNode report) {
        var table = new Table();
        table.add(Stream.concat(
                        Stream.of("path", "connections", "per second", "x baseline", "repeats"),
                        PERCENTILES.stream().map(percentile -> percentile.name() + " ms"))
                .toArray(String[]::new));
        report.path("paths").forEachEntry((path, result) -> table.add(row(path, result)));
        JsonNode ledger = report.path("ledger");
        return String.join(
                "\n\n",
                "%s players, %s s a path, %s cores for the service, its servers and the load"
                        .formatted(whole(report.path("players")), report.path("seconds"), report.path("cores")),
                String.join("\n", table.lines()),
                "The ledger %s the replies: %s done, %s transactions, %s players amiss."
                        .formatted(
                                ledger.path("matches").asBoolean() ? "matches" : "DOES NOT MATCH",
                                whole(ledger.path("replies")),
                                whole(ledger.path("transactions")),
                                whole(ledger.path("playersAmiss"))));
    }

    private static void describe(ObjectNode json, Measurement result, @Nullable Measurement baseline) {
        json.put("connections", result.connections()).put("perSecond", Math.round(result.perSecond()));
        if (baseline != null) {
            json.put("timesBaseline", hundredths(result.perSecond() / baseline.perSecond()));
        }
        json.put("repeats", result.repeats());
        Histogram latencyNanos = result.latencyNanos();
        if (latencyNanos != null && latencyNanos.getTotalCount() > 0) {
            ObjectNode millis = json.putObject("latencyMillis");
            for (Percentile percentile : PERCENTILES) {
                millis.put(percentile.name(), hundredths(latencyNanos.getValueAtPercentile(percentile.rank()) / 1e6));
            }
        }
    }

    private static String[] row(String path, JsonNode result) {
        return Stream.concat(
                        Stream.of(
                                path,
                                whole(result.path("connections")),
                                whole(result.path("perSecond")),
                                decimal(result.path("timesBaseline")),
                                whole(result.path("repeats"))),
                        PERCENTILES.stream()
                                .map(percentile -> decimal(result.at("/latencyMillis/" + percentile.name()))))
                .toArray(String[]::new);
    }

    private static double hundredths(double value) {
        return Math.round(value * 100) / 100.0;
    }

    private static String whole(JsonNode number) {
        return String.format(Locale.ROOT, "%,d", number.asLong());
    }

    private static String decimal(JsonNode number) {
        return number.isMissingNode() ? "-" : String.format(Locale.ROOT, "%.2f", number.asDouble());
    }
}
