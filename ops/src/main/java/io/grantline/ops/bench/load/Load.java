package io.grantline.ops.bench.load;

import io.grantline.shared.SetupException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import me.tongfei.progressbar.ProgressBar;
import org.HdrHistogram.Histogram;

/**
 * Keeps one call in flight on each connection, from one thread. It writes to the sockets itself: it shares the machine
 * with the service, so whatever an HTTP client spent would be missing from the result.
 */
public final class Load implements AutoCloseable {
    private static final Duration DRAIN_TIMEOUT = Duration.ofMinutes(1);
    private static final int SELECT_TIMEOUT_MILLIS = 250;
    private static final int SIGNIFICANT_DIGITS = 3;

    private final Selector selector = Selector.open();
    private final ByteBuffer scratch = ByteBuffer.allocate(64 << 10);
    private final Histogram latencyNanos = new Histogram(SIGNIFICANT_DIGITS);
    private final Ramp ramp = new Ramp();
    private final long startNanos = System.nanoTime();
    private final Supplier<Call> calls;
    private final Progress progress;
    private int inFlight;
    private long repeats;

    /**
     * How hard and how long to push.
     *
     * @param cold whether this is the service's first load, so that its time to get up to speed is worth reporting
     */
    public record Plan(int connections, Duration warmUp, Duration length, boolean cold) {
        public Plan(int connections, Duration warmUp, Duration length) {
            this(connections, warmUp, length, false);
        }
    }

    private Load(Supplier<Call> calls, Progress progress) throws IOException {
        this.calls = calls;
        this.progress = progress;
    }

    /** Returns once every call that was sent has succeeded, those of the warm-up and the drain included. */
    public static Measurement measure(String name, int port, Plan plan, Supplier<Call> calls, Progress progress)
            throws IOException {
        try (var load = new Load(calls, progress)) {
            for (int i = 0; i < plan.connections(); i++) {
                load.connect(port);
            }
            if (!plan.warmUp().isZero()) {
                load.run(name + " warm-up", plan.warmUp());
            }
            Measurement measurement = load.run(name, plan.length());
            load.drain();
            return load.ramp
                    .secondsToReach(measurement.perSecond() / 2)
                    .filter(seconds -> plan.cold() && measurement.perSecond() > 0)
                    .map(seconds -> measurement.with(Map.of("secondsToHalfPeak", seconds)))
                    .orElse(measurement);
        }
    }

    @Override
    public void close() throws IOException {
        try (selector) {
            for (SelectionKey key : selector.keys()) {
                key.channel().close();
            }
        }
    }

    private void connect(int port) throws IOException {
        SocketChannel socket = Caller.connect(port);
        socket.configureBlocking(false);
        socket.register(selector, SelectionKey.OP_READ).attach(new Caller(socket, calls.get()));
        inFlight++;
    }

    private Measurement run(String step, Duration length) throws IOException {
        try (ProgressBar bar = progress.bar(step, length)) {
            latencyNanos.reset();
            repeats = 0;
            long start = System.nanoTime();
            long elapsed;
            do {
                long before = latencyNanos.getTotalCount();
                takeReplies(true);
                ramp.count(Duration.ofNanos(System.nanoTime() - startNanos), latencyNanos.getTotalCount() - before);
                elapsed = System.nanoTime() - start;
                progress.advance(bar, start);
            } while (elapsed < length.toNanos());
            return new Measurement(
                    inFlight, latencyNanos.getTotalCount() * 1e9 / elapsed, latencyNanos.copy(), repeats);
        }
    }

    private void drain() throws IOException {
        long start = System.nanoTime();
        while (inFlight > 0) {
            if (System.nanoTime() - start > DRAIN_TIMEOUT.toNanos()) {
                throw new SetupException(inFlight + " calls were unfinished a minute after the load had stopped.");
            }
            progress.lifetime().throwIfStopping();
            takeReplies(false);
        }
    }

    private void takeReplies(boolean callAgain) throws IOException {
        selector.select(SELECT_TIMEOUT_MILLIS);
        for (SelectionKey key : selector.selectedKeys()) {
            var caller = (Caller) key.attachment();
            Reply reply = caller.receive(scratch);
            if (reply == null) {
                continue;
            }
            if (reply.asksForRepeat()) {
                repeats++;
                caller.send();
                continue;
            }
            latencyNanos.recordValue(caller.finish(reply));
            if (callAgain) {
                caller.begin(calls.get());
            } else {
                key.interestOps(0);
                inFlight--;
            }
        }
        selector.selectedKeys().clear();
    }
}
