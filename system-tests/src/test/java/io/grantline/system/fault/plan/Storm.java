package io.grantline.system.fault.plan;

import io.grantline.system.fault.cluster.Cluster;
import io.grantline.system.fault.cluster.Patience;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Faults of different parts that overlap. */
public record Storm(List<Strike> strikes) {
    private static final int MAX_FAULTS = 5;

    /** When a fault begins, counted from the start of its storm, and how long it lasts. */
    record Strike(Fault fault, Duration delay, Duration length) {
        void run() {
            Patience.pause(delay);
            fault.begin().run();
            Patience.pause(length);
            fault.end().run();
        }

        @Override
        public String toString() {
            return fault + " for " + length.toMillis() + " ms";
        }
    }

    /** Deals faults from a shuffled deck, so that a long plan has them all. Some end within a lease, and some after. */
    public static List<Storm> plan(Cluster cluster, long seed, int faults) {
        var random = new Random(seed);
        var deck = new ArrayDeque<Fault>();
        var storms = new ArrayList<Storm>();
        for (int left = faults; left > 0; ) {
            var strikes = new LinkedHashMap<String, Strike>();
            for (int size = Math.min(left, 2 + random.nextInt(MAX_FAULTS - 1)); size > 0; size--) {
                if (deck.isEmpty()) {
                    deck.addAll(shuffled(Fault.all(cluster), random));
                }
                if (!strikes.containsKey(deck.element().part())) {
                    Fault fault = deck.remove();
                    strikes.put(
                            fault.part(),
                            new Strike(
                                    fault,
                                    Duration.ofMillis(random.nextInt(1_000)),
                                    Duration.ofMillis(200 + random.nextLong(Cluster.LEASE.toMillis() * 3 / 2))));
                }
            }
            left -= strikes.size();
            storms.add(new Storm(List.copyOf(strikes.values())));
        }
        return storms;
    }

    /** One fault of each kind comes first, so that even a short plan has every kind. */
    private static Set<Fault> shuffled(List<Fault> faults, Random random) {
        Collections.shuffle(faults, random);
        var kinds = new HashSet<String>();
        var deck = new LinkedHashSet<Fault>();
        faults.stream().filter(fault -> kinds.add(fault.name())).forEach(deck::add);
        deck.addAll(faults);
        return deck;
    }

    /** Returns when the last fault has ended. */
    public void rage() {
        strikes.stream()
                .map(strike -> CompletableFuture.runAsync(strike::run, task -> new Thread(task, "fault").start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    /** Brings back what the service had to recover without. */
    public void restore() {
        strikes.forEach(strike -> strike.fault().restore().run());
    }

    @Override
    public String toString() {
        return strikes.toString();
    }
}
