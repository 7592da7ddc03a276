package io.grantline.system.fault.promise;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Stack;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A player's balances, stacks and inbox, rebuilt from what each transaction says that it left. */
final class Holdings {
    private final Map<String, Long> balances = new TreeMap<>();
    private final Map<String, Long> inbox = new TreeMap<>();
    private final Map<String, Stack> stacks = new HashMap<>();

    long versionOf(String stackId) {
        return stacks.containsKey(stackId) ? stacks.get(stackId).version() : -1;
    }

    void apply(JsonNode entry, Expectations expect) {
        overwrite(balances, entry.path("balances"));
        overwrite(inbox, entry.path("inbox"));
        for (JsonNode removed : entry.path("removedStackIds")) {
            expect.that(stacks.remove(removed.asText()) != null, "a removed stack to have existed", entry);
        }
        for (Stack stack : entry.has("stacks") ? Stack.allIn(entry) : List.<Stack>of()) {
            long nextVersion = versionOf(stack.id()) + 1;
            boolean unchanged = stack.equals(stacks.put(stack.id(), stack));
            expect.that(unchanged || stack.version() == nextVersion, "a change to raise the version by one", entry);
            expect.that(stack.quantity() > 0, "a positive quantity", entry);
        }
    }

    Map<String, Long> totals() {
        var totals = new TreeMap<>(balances);
        inbox.forEach((item, count) -> Sums.add(totals, item, count));
        stacks.values().forEach(stack -> Sums.add(totals, stack.item(), stack.quantity()));
        return totals;
    }

    void expectToBe(JsonNode wallet, JsonNode inventory, Expectations expect) {
        expect.equal(Sums.of(wallet), balances, "the wallet", "at the end");
        expect.equal(Sums.of(inventory.path("inbox")), inbox, "the inbox", "at the end");
        expect.equal(Set.copyOf(Stack.allIn(inventory)), Set.copyOf(stacks.values()), "the stacks", "at the end");
    }

    private static void overwrite(Map<String, Long> amounts, JsonNode left) {
        left.forEachEntry((asset, amount) -> amounts.remove(asset));
        amounts.putAll(Sums.of(left));
    }
}
