package io.grantline.system.request;

import static io.grantline.system.fixture.Json.each;
import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Crowd;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PendingTest {
    @RegisterExtension
    static final Deployment game = new Deployment();

    private final Player player = game.newPlayer();

    @Test
    void anAcceptedRequestIsPendingAtItsLocationUntilAWorkerFinishesIt() {
        Call claim = player.claim("welcome").noWait();
        Reply accepted = game.withoutWorkers(() -> {
            Reply first = claim.send().expect(202);
            Reply again = claim.send().expect(202);
            assertThat(first.replayed()).isFalse();
            assertThat(again.replayed()).isTrue();
            assertThat(again.json()).isEqualTo(first.json());
            assertThat(player.api()
                            .get(first.header("Location").orElseThrow())
                            .send()
                            .ok())
                    .isEqualTo(first.json());
            assertThat(player.list("requests?state=PENDING")).containsExactly(first.json());
            assertThat(player.list("rewards"))
                    .filteredOn(reward -> reward.path("status").asText().equals("pending"))
                    .extracting(reward -> reward.path("rewardId").asText())
                    .containsExactly("welcome");

            Player staff = player.asStaff("grant");
            Reply byStaff = staff.claim("tip").noWait().send().expect(202);
            assertThat(staff.api()
                            .get(byStaff.header("Location").orElseThrow())
                            .send()
                            .ok())
                    .isEqualTo(byStaff.json());
            assertThat(player.balances()).isEmpty();
            return first;
        });

        JsonNode finished = player.finished(accepted);

        assertThat(finished.path("input")).isEqualTo(json("{rewardId: 'welcome'}"));
        assertThat(finished.path("acceptedAt")).isEqualTo(accepted.json().path("acceptedAt"));
        assertThat(finished.at("/result/changes")).isEqualTo(json("{coin: 500}"));
        assertThat(claim.send().ok()).isEqualTo(finished);
    }

    @Test
    void requestsThatAreTooSlowForOneCommitFinishInSeveral() {
        Player busy = game.newPlayer();

        game.sql().whileLargeCommitsTimeOut(() -> {
            List<Reply> accepted = game.withoutWorkers(
                    () -> Crowd.send(12, i -> busy.adjust("{coin: 1}").noWait()));
            accepted.forEach(busy::finished);
        });

        assertThat(busy.balances().path("coin").asInt()).isEqualTo(12);
    }

    @Test
    void aWaitEndsWhenItsTimeIsUpOrTheRequestFinishes() {
        Call claim = player.claim("welcome");
        CompletableFuture<Reply> patient = game.withoutWorkers(() -> {
            var waiting = claim.header("Prefer", "respond-async, wait=9999999999999999999999")
                    .sendAsync();
            Instant start = Instant.now();
            claim.header("Prefer", "wait=1").send().expect(202);
            assertThat(Duration.between(start, Instant.now())).isGreaterThan(Duration.ofMillis(900));
            assertThat(waiting).isNotDone();
            return waiting;
        });

        patient.join().succeeded();
    }

    @Test
    void aPlayersRequestsAreAppliedInTheOrderAcknowledged() {
        List<Reply> accepted = game.withoutWorkers(() -> IntStream.range(0, 40)
                .mapToObj(i -> player.adjust(i % 2 == 0 ? "{gem: 100}" : "{gem: -100}")
                        .noWait()
                        .send()
                        .expect(202))
                .toList());

        assertThat(accepted)
                .extracting(reply -> player.finished(reply).path("state").asText())
                .containsOnly("SUCCEEDED");
        assertThat(player.balances()).isEmpty();
    }

    @Test
    void anAlreadyClaimedRewardDoesNotHurtTheRestOfItsBatch() {
        player.claim("welcome").send().succeeded();
        List<Player> batch = IntStream.range(0, 21)
                .mapToObj(i -> i == 10 ? player : game.newPlayer())
                .toList();

        List<Reply> accepted = game.withoutWorkers(
                () -> Crowd.send(21, i -> batch.get(i).claim("welcome").noWait()));

        for (int i = 0; i < batch.size(); i++) {
            JsonNode request = batch.get(i).finished(accepted.get(i));
            List<String> ledger = each(batch.get(i).list("transactions"), "transactionId");
            if (i == 10) {
                assertThat(request.at("/error/code").asText()).isEqualTo("already-claimed");
                assertThat(ledger).hasSize(1);
            } else {
                assertThat(ledger)
                        .containsExactly(request.at("/result/transactionId").asText());
            }
        }
    }

    @Test
    void aPlayerMayHaveAThousandRequestsPending() {
        Player neighbour = game.newPlayer();
        Call first = player.asStaff("grant").claim("tip").noWait();
        Call oneTooMany = player.claim("tip");
        game.withoutWorkers(() -> {
            first.send().expect(202);
            assertThat(Crowd.outcomes(Crowd.send(1020, i -> first.freshKey())))
                    .isEqualTo(Map.of("PENDING", 999L, "too-many-pending", 21L));
            oneTooMany.send().refused(429, "too-many-pending");
            assertThat(first.send().expect(202).replayed()).isTrue();
            return neighbour.claim("tip").noWait().send().expect(202);
        });

        await().untilAsserted(() -> assertThat(player.balances()).isEqualTo(json("{coin: 1000}")));
        assertThat(oneTooMany.send().succeeded().path("balances")).isEqualTo(json("{coin: 1001}"));
    }
}
