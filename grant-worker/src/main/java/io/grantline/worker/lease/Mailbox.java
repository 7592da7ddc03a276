package io.grantline.worker.lease;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The players that one thread should look at next, each once, oldest nudge first. */
public final class Mailbox {
    /** A nudge beyond this is dropped, and the sweeper finds its request later. */
    private static final int CAPACITY = 100_000;

    private final Set<String> playerIds = new LinkedHashSet<>();

    public synchronized void post(Collection<String> nudged) {
        if (playerIds.size() < CAPACITY && playerIds.addAll(nudged)) {
            notifyAll();
        }
    }

    /** Waits for a nudge, and takes whatever has arrived, up to a limit. */
    public synchronized List<String> take(int limit) throws InterruptedException {
        while (playerIds.isEmpty()) {
            wait();
        }
        List<String> taken = playerIds.stream().limit(limit).toList();
        taken.forEach(playerIds::remove);
        return taken;
    }

    synchronized int size() {
        return playerIds.size();
    }
}
