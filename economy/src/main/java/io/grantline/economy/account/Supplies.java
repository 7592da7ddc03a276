package io.grantline.economy.account;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is left of the rewards that have a supply, and how much of it new transactions used. */
public final class Supplies {
    private final Map<String, Long> loaded;
    private final Map<String, Long> used = new TreeMap<>();

    /** Takes what is left by reward id. A reward that is not in it has no supply. */
    public Supplies(Map<String, Long> loaded) {
        this.loaded = loaded;
    }

    public boolean isSoldOut(String rewardId) {
        Long left = left(rewardId);
        return left != null && left == 0;
    }

    /** Null for a reward that has no supply. It is 0, not negative, if the supply was lowered below its grants. */
    public @Nullable Long left(String rewardId) {
        Long left = loaded.get(rewardId);
        return left == null ? null : Math.max(0, left - used.getOrDefault(rewardId, 0L));
    }

    public void apply(Transaction transaction) {
        Tally tally = transaction.tally();
        if (tally != null && tally.weight() != 0 && loaded.containsKey(tally.rewardId())) {
            used.merge(tally.rewardId(), (long) tally.weight(), Long::sum);
        }
    }

    /** By reward id; negative where revocations gave back more than grants took. */
    public Map<String, Long> used() {
        return Collections.unmodifiableMap(used);
    }
}
