package io.grantline.system.fault.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Reply;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.awaitility.core.ThrowingRunnable;

/** Waits that tell a slow machine from a stuck service. */
public final class Patience {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(90);

    private Patience() {}

    public static void eventually(ThrowingRunnable assertion) {
        await().atMost(LONGEST_WAIT)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100))
                .untilAsserted(assertion);
    }

    /** A promised time, stretched by how many threads compete for each core. */
    public static Duration stretched(Duration promised) {
        double crowding = loadAverage() / Runtime.getRuntime().availableProcessors();
        return Duration.ofMillis((long) (promised.toMillis() * Math.max(1, crowding)));
    }

    public static double loadAverage() {
        return ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
    }

    public static void within(Duration promised, Runnable action) {
        assertThat(timeOf(action)).as("the time taken").isLessThanOrEqualTo(stretched(promised));
    }

    public static Duration timeOf(Runnable action) {
        long startNanos = System.nanoTime();
        action.run();
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }

    public static void pause(Duration length) {
        try {
            Thread.sleep(length.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    /** Repeats a call, as a client does, until it has a final answer. */
    public static Reply finalAnswer(Call call) {
        return repeat(call, Set.of(202, 503));
    }

    /** Repeats a call until it is acknowledged or refused. */
    static Reply firstAnswer(Call call) {
        return repeat(call, Set.of(503));
    }

    private static Reply repeat(Call call, Set<Integer> whileStatusIn) {
        return await().atMost(LONGEST_WAIT)
                .pollDelay(Duration.ZERO)
                .ignoreExceptionsMatching(lost -> lost.getCause() instanceof IOException)
                .until(call::send, reply -> !whileStatusIn.contains(reply.status()));
    }
}
