package io.grantline.system.fault.trial;

import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The players of a trial. A few are online at a time, so that calls collide, and new ones keep replacing them. */
final class Population {
    private static final int REQUESTS_PER_PLAYER = 50;

    private final String prefix;
    private final int online;
    private final AtomicLong requests = new AtomicLong();
    private final Map<Integer, Gamer> gamers = new ConcurrentHashMap<>();

    Population(String trialName, int online) {
        this.prefix = trialName + ".";
        this.online = online;
    }

    String prefix() {
        return prefix;
    }

    long requests() {
        return requests.get();
    }

    void countRequest() {
        requests.incrementAndGet();
    }

    /** How many players have been online so far. */
    int size() {
        return (int) (requests() / REQUESTS_PER_PLAYER) + online;
    }

    Gamer get(int index) {
        return gamers.computeIfAbsent(index, absent -> new Gamer(prefix + index));
    }

    Gamer anyOnline(Random random) {
        return get(size() - 1 - random.nextInt(online));
    }
}
