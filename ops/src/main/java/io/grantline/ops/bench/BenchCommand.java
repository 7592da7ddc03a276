package io.grantline.ops.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.grantline.economy.catalog.CatalogSource;
import io.grantline.ops.client.Output;
import io.grantline.ops.server.Lifetime;
import io.grantline.ops.settings.Converters;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code grantline bench}. */
@Command(
        name = "bench",
        description = {
            "Measure the service against a baseline, on a throwaway PostgreSQL and Kafka.",
            "Exits 1 if the ledger does not match the replies."
        },
        footer = {
            "%nPaths:",
            "  baseline     one SQL transaction a claim, driven by pgbench, always over a million wallets",
            "  claims       finished claims through HTTP, with a token for each player",
            "  lone         the same, one at a time",
            "  upload       a file of all players in random order, until its payout is READY",
            "  payout       a currency reward to all of them, from start to COMPLETED",
            "  export       that payout's rows, as CSV",
            "  revoke       taking that payout back",
            "  payout-item  an item reward to all of them",
            "  payout-live  a currency payout beside 200 claims a second, with the claims' latencies",
            "  events       from an event on Kafka to its finished grant",
            "  unmatched    events on Kafka that match no campaign"
        })
public final class BenchCommand implements Callable<Integer> {
    /** After the claims the service is warm, and a lone caller needs only this part of the warm-up. */
    private static final int SETTLING_FRACTION = 10;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Option(
            names = "--paths",
            paramLabel = "PATH",
            split = ",",
            description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<BenchPath> paths = List.of(BenchPath.values());

    @Option(
            names = "--seconds",
            paramLabel = "N",
            converter = Converters.UpToAThousand.class,
            description = "How long each path is measured. Default: ${DEFAULT-VALUE}.")
    private int seconds = 15;

    @Option(
            names = "--warm-up",
            paramLabel = "N",
            converter = WarmUpSeconds.class,
            description = "Seconds of load before the service is measured. Default: twice --seconds.")
    private int warmUpSeconds = -1;

    @Option(
            names = "--players",
            paramLabel = "N",
            converter = PlayerCount.class,
            description = "How many players call, and are paid. Default: ${DEFAULT-VALUE}.")
    private int playerCount = 1_000_000;

    @Option(
            names = "--connections",
            paramLabel = "N",
            converter = Converters.UpToAThousand.class,
            description = "Calls in flight at once. Default: ${DEFAULT-VALUE}.")
    private int connections = 256;

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        if (paths.contains(BenchPath.BASELINE)) {
            Baseline.requireTools();
        }
        try (var lifetime = new Lifetime()) {
            var progress = new Progress(spec.commandLine().getErr(), lifetime);
            progress.say("Starting PostgreSQL, Kafka and the service");
            Rig rig = Rig.start(lifetime, catalog());
            progress.say("Signing a token for each player");
            // The tokens of millions would fill a small heap, in which a payout alone must fit.
            int callers = paths.stream().anyMatch(BenchPath::makesClaims) ? playerCount : 0;
            var claims = new Claims(new Players(callers, rig.players()));
            var payouts = new PayoutPaths(rig, playerCount, progress);
            var events = new Events(rig, playerCount, progress, true);

            Map<BenchPath, Measurement> results = new EnumMap<>(BenchPath.class);
            for (BenchPath path : EnumSet.copyOf(paths)) {
                results.put(path, measure(path, rig, claims, payouts, events, progress));
            }

            progress.say("Checking the ledger");
            try (Connection database = rig.connect()) {
                LedgerCheck ledger = LedgerCheck.of(database, claims.paidByPlayer())
                        .plus(payouts.check(database))
                        .plus(events.check(database));
                output.print(spec, Report.json(playerCount, length(), results, ledger), Report::text);
                return ledger.matches() ? ExitCode.OK : ExitCode.SOFTWARE;
            }
        }
    }

    private CatalogSource catalog() {
        ObjectNode catalog = JsonNodeFactory.instance.objectNode();
        Claims.describe(catalog, playerCount);
        Events.describe(catalog);
        PayoutReward.describe(catalog);
        return CatalogSource.parse(catalog.toString().getBytes(UTF_8));
    }

    private Measurement measure(
            BenchPath path, Rig rig, Claims claims, PayoutPaths payouts, Events events, Progress progress)
            throws IOException, InterruptedException, SQLException {
        Duration warmUp = warmUpSeconds < 0 ? length().multipliedBy(2) : Duration.ofSeconds(warmUpSeconds);
        Duration loneWarmUp =
                paths.contains(BenchPath.CLAIMS) ? Duration.ofSeconds(warmUp.toSeconds() / SETTLING_FRACTION) : warmUp;
        return switch (path) {
            case BASELINE -> new Baseline(rig, progress).measure(length());
            case CLAIMS ->
                Load.measure("claims", rig.port(), new Load.Plan(connections, warmUp, length()), claims, progress);
            case LONE -> Load.measure("lone", rig.port(), new Load.Plan(1, loneWarmUp, length()), claims, progress);
            case UPLOAD -> payouts.upload();
            case PAYOUT -> payouts.payCurrency();
            case EXPORT -> payouts.export();
            case REVOKE -> payouts.revoke();
            case PAYOUT_ITEM -> payouts.payItem();
            case PAYOUT_LIVE -> {
                Load.measure(
                        "claims warm-up", rig.port(), new Load.Plan(1, Duration.ZERO, loneWarmUp), claims, progress);
                yield payouts.payBesideClaims(claims);
            }
            case EVENTS -> events.measure("events", warmUp, length());
            case UNMATCHED ->
                new Events(rig, playerCount, progress, false).measure("unmatched", warmUp.dividedBy(3), length());
        };
    }

    private Duration length() {
        return Duration.ofSeconds(seconds);
    }

    static final class WarmUpSeconds extends Converters.Bounded {
        WarmUpSeconds() {
            super(0, 1000);
        }
    }

    static final class PlayerCount extends Converters.Bounded {
        PlayerCount() {
            super(1, 10_000_000);
        }
    }
}
