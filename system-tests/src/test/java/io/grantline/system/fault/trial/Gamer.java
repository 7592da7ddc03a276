package io.grantline.system.fault.trial;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Stack;
import io.grantline.system.fixture.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A player as the clients know them. Several clients play one at once, so this is often out of date. */
final class Gamer {
    private final String id;
    private final String token;
    private final Map<String, Stack> stacks = new LinkedHashMap<>();
    private int keys;
    private volatile String transactionId = "txn_none";
    private volatile String requestId = "req_none";

    Gamer(String id) {
        this.id = id;
        this.token = Tokens.player(id);
    }

    String id() {
        return id;
    }

    String token() {
        return token;
    }

    /** Every player uses the same keys. */
    synchronized String nextKey() {
        return "key-" + ++keys;
    }

    String transactionId() {
        return transactionId;
    }

    String requestId() {
        return requestId;
    }

    synchronized List<Stack> shuffledStacks(Random random) {
        var shuffled = new ArrayList<>(stacks.values());
        Collections.shuffle(shuffled, random);
        return shuffled;
    }

    synchronized void learn(JsonNode request) {
        JsonNode result = request.path("result");
        if (result.isObject()) {
            requestId = request.required("requestId").asText();
            transactionId = result.required("transactionId").asText();
            Stack.allIn(result).forEach(stack -> stacks.put(stack.id(), stack));
            result.required("removedStackIds").forEach(removed -> stacks.remove(removed.asText()));
        }
    }
}
