package io.grantline.system.fault;

import static io.grantline.system.fault.cluster.Cluster.cluster;
import static io.grantline.system.fault.cluster.Patience.eventually;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.economy.IdFormat;
import io.grantline.system.fault.cluster.Healing;
import io.grantline.system.fault.cluster.Patience;
import io.grantline.system.fault.cluster.Trap;
import io.grantline.system.fault.trial.Answer;
import io.grantline.system.fault.trial.Ask;
import io.grantline.system.fault.trial.Http;
import io.grantline.system.fixture.Servers;
import io.grantline.system.fixture.Tokens;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An intake with a heap of 256 MiB gets far more than the workers can take. */
class OverloadIT {
    private static final int CALLERS = 5_000;
    private static final int PLAYERS = 500;
    private static final String PAID = "SELECT request_id FROM transactions WHERE starts_with(player_id, ?)";

    @RegisterExtension
    static final Healing healing = new Healing();

    private final String prefix = Servers.uniqueName();
    private final List<String> tokens =
            IntStream.range(0, PLAYERS).mapToObj(i -> Tokens.player(prefix + i)).toList();
    private final Http http = new Http(List.of(cluster().intakePort(0)), CALLERS, Duration.ofMinutes(1));

    @AfterEach
    void close() {
        http.close();
    }

    @Test
    void fiveThousandCallersWait() {
        cluster().workers().forEach(worker -> worker.process().freeze());
        List<CompletableFuture<Answer>> calls = flood(CALLERS, "wait=30");
        try (var management =
                new Http(List.of(cluster().intake(0).management().address().getPort()), 1, Duration.ofMinutes(1))) {
            eventually(() -> assertThat(management
                            .send(0, Ask.get("/metrics", ""))
                            .join()
                            .body()
                            .lines())
                    .contains("grantline_waiting_callers " + CALLERS + ".0"));
        }
        Patience.finalAnswer(cluster().newPlayer().get("wallet")).ok();

        cluster().heal();
        assertAllThatWereAcknowledgedArePaid(calls);
    }

    /** Each of the two workers is slowed to under a hundred grants a second. */
    @Test
    void tenTimesMoreArrivesThanTheWorkersCanTake() {
        List<CompletableFuture<Answer>> calls;
        try (var trap = new Trap(
                Trap.Point.LEDGER_WRITE, prefix, "IF nextval('strikes') < 800 THEN PERFORM pg_sleep(0.01); END IF")) {
            calls = flood(8_000, "wait=1");
            assertThat(calls.stream().map(call -> call.join().status()))
                    .isSubsetOf(200, 202, 503)
                    .contains(202);
        }
        assertAllThatWereAcknowledgedArePaid(calls);
    }

    private List<CompletableFuture<Answer>> flood(int calls, String preference) {
        return IntStream.range(0, calls)
                .mapToObj(i -> Ask.post("/v1/rewards/tip/claim", tokens.get(i % PLAYERS), "")
                        .with("Idempotency-Key", "key-" + i))
                .map(claim -> http.send(0, claim.with("Prefer", preference)))
                .toList();
    }

    private void assertAllThatWereAcknowledgedArePaid(List<CompletableFuture<Answer>> calls) {
        Set<Long> acknowledged = calls.stream()
                .map(CompletableFuture::join)
                .filter(answer -> answer.status() != 503)
                .map(answer -> IdFormat.REQUEST
                        .parse(answer.json().required("requestId").asText())
                        .number())
                .collect(toSet());
        assertThat(acknowledged).isNotEmpty();
        eventually(() -> {
            var unpaid = new HashSet<>(acknowledged);
            cluster().sql().run(PAID, prefix).forEach(id -> unpaid.remove(Long.valueOf(id)));
            assertThat(unpaid.size()).as("acknowledged and not paid").isZero();
        });
    }
}
