package io.grantline.ops.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.grantline.shared.SetupException;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Supplier;

/** Claims of once-only rewards that wait for their outcome. Each round of the players claims the next reward. */
final class Claims implements Supplier<Call> {
    static final String REWARD_PREFIX = "claim-";
    static final String CURRENCY = "coin";
    static final int AMOUNT = 100;

    private static final int ENOUGH_CLAIMS = 50_000_000;
    private static final int MAX_ROUNDS = 5000;

    private final Players players;
    private final int[] paid;
    private final SplittableRandom random = new SplittableRandom();
    private long turn;

    Claims(Players players) {
        this.players = players;
        paid = new int[players.count()];
    }

    /** Adds to a catalog what this many players will claim. */
    static void describe(ObjectNode catalog, int players) {
        catalog.withObjectProperty("currencies").putObject(CURRENCY);
        for (int round = 0; round < rounds(players); round++) {
            catalog.withObjectProperty("rewards")
                    .putObject(REWARD_PREFIX + round)
                    .put("claimable", true)
                    .putObject("gives")
                    .put(CURRENCY, AMOUNT);
        }
    }

    @Override
    public Call get() {
        long round = turn / players.count();
        if (round == rounds(players.count())) {
            throw new SetupException("Every player has claimed every reward. Raise --players.");
        }
        int player = players.whoseTurn(turn++);
        String request = "POST /v1/rewards/" + REWARD_PREFIX + round + "/claim HTTP/1.1\r\n"
                + "Host: localhost\r\n"
                + "Authorization: Bearer " + players.token(player) + "\r\n"
                + "Idempotency-Key: " + new UUID(random.nextLong(), random.nextLong()) + "\r\n"
                + "Prefer: wait=30\r\n"
                + "Content-Length: 0\r\n\r\n";
        return new Call(request, body -> paid[player]++);
    }

    /** How many claims each player was told had been paid. */
    Map<String, Integer> paidByPlayer() {
        Map<String, Integer> byPlayer = new HashMap<>();
        for (int player = 0; player < paid.length; player++) {
            if (paid[player] > 0) {
                byPlayer.put(Players.id(player), paid[player]);
            }
        }
        return byPlayer;
    }

    private static int rounds(int players) {
        return Math.min(MAX_ROUNDS, ENOUGH_CLAIMS / players + 1);
    }
}
