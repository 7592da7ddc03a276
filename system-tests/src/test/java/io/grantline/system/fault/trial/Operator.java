package io.grantline.system.fault.trial;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fault.cluster.Patience;
import io.grantline.system.fixture.Tokens;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Runs payouts over the players who are online, and pauses, cancels or revokes some in mid-run. */
final class Operator {
    private static final String ADMIN = Tokens.staff("admin");
    private static final int MAX_ROWS = 3_000;
    private static final int REQUESTS_PER_ROW = 5;
    private static final List<String> INTERFERENCES = List.of("start", "revoke", "pause", "cancel");

    private final Trial trial;
    private final Random random;
    private final List<PayoutOrder> orders = new ArrayList<>();
    private long nextAtRequest;

    Operator(Trial trial, Random random) {
        this.trial = trial;
        this.random = random;
    }

    void work() {
        Population population = trial.population();
        if (population.requests() < nextAtRequest) {
            Patience.pause(Duration.ofMillis(50));
            return;
        }
        int size = population.size();
        var playerIds = new LinkedHashSet<String>();
        IntStream.range(Math.max(0, size - MAX_ROWS), size)
                .forEach(i -> playerIds.add(population.get(i).id()));
        nextAtRequest = population.requests() + (long) REQUESTS_PER_ROW * playerIds.size();

        String rewardId = random.nextBoolean() ? "thrice" : "chest";
        Answer uploaded = trial.http()
                .insist(
                        random.nextInt(2),
                        Ask.post(
                                        "/v1/payouts?reason=test&reward=" + rewardId,
                                        ADMIN,
                                        "player_id\n" + String.join("\n", playerIds))
                                .with("Idempotency-Key", population.prefix() + orders.size())
                                .with("Content-Type", "text/csv"));
        assertThat(uploaded.status()).as("%s", uploaded).isEqualTo(201);
        String payoutId = uploaded.json().required("payoutId").asText();
        trial.http().ok(action(payoutId, "start"));

        Patience.pause(Duration.ofMillis(random.nextInt(250)));
        String interference = INTERFERENCES.get(orders.size() % INTERFERENCES.size());
        Answer answer = trial.http().insist(random.nextInt(2), action(payoutId, interference));
        boolean cancelled = interference.equals("cancel") && answer.status() == 200;
        orders.add(new PayoutOrder(
                payoutId,
                rewardId,
                playerIds,
                cancelled ? "CANCELLED" : interference.equals("revoke") ? "REVOKED" : "COMPLETED",
                cancelled ? answer.json() : null));
        if (interference.equals("pause")) {
            trial.http().ok(action(payoutId, "start"));
        }
    }

    /** The payouts as they stand. A copy of a pause that was held up in the network may have stopped one again. */
    Map<PayoutOrder, JsonNode> review() {
        var documents = new LinkedHashMap<PayoutOrder, JsonNode>();
        for (PayoutOrder order : orders) {
            JsonNode document = trial.http().ok(Ask.get("/v1/payouts/" + order.payoutId(), ADMIN));
            boolean paused = document.path("state").asText().equals("PAUSED");
            documents.put(order, paused ? trial.http().ok(action(order.payoutId(), "start")) : document);
        }
        return documents;
    }

    private static Ask action(String payoutId, String action) {
        return Ask.post("/v1/payouts/" + payoutId + "/" + action, ADMIN, "");
    }
}
