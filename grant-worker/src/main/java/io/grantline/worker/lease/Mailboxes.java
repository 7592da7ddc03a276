package io.grantline.worker.lease;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.stream.Stream;

/** One mailbox for each thread. A player always goes to the same one, so the threads never compete. */
public final class Mailboxes {
    private final List<Mailbox> boxes;

    public Mailboxes(int count) {
        boxes = Stream.generate(Mailbox::new).limit(count).toList();
    }

    public Mailbox get(int index) {
        return boxes.get(index);
    }

    public void post(List<String> playerIds) {
        playerIds.stream().collect(groupingBy(this::boxOf)).forEach(Mailbox::post);
    }

    /** Mixes the hash, because its low bits chose the Kafka partition and so are alike within one worker. */
    private Mailbox boxOf(String playerId) {
        return boxes.get(((playerId.hashCode() * 0x9E3779B9) >>> 16) % boxes.size());
    }

    /** How many players wait to be looked at. */
    public int size() {
        return boxes.stream().mapToInt(Mailbox::size).sum();
    }
}
