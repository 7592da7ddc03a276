package io.grantline.worker.lease;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.stream.Stream;

/** One mailbox for each thread. A player always goes to the same one, so the threads never compete. */
public final class Mailboxes {
    private static final int CROWD = 50;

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

    /** Whether live requests are waiting for a thread in numbers. */
    public boolean isCrowded() {
        return boxes.stream().anyMatch(box -> box.size() > CROWD);
    }
}
