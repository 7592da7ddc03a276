package io.grantline.ops.bench.load;

import static java.util.Objects.requireNonNullElse;

import io.grantline.shared.SetupException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import me.tongfei.progressbar.ProgressBar;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.SynchronizedHistogram;
import org.jspecify.annotations.Nullable;

/**
 * Calls on a fixed schedule, as players do. Each is timed from when it was due, so a stall counts against every call that
 * it holds up.
 */
public final class SteadyLoad implements AutoCloseable {
    private static final int SIGNIFICANT_DIGITS = 3;
    private static final long LONGEST_SLEEP_NANOS = 100_000_000;
    private static final long DRAIN_TIMEOUT_SECONDS = 60;

    private final ExecutorService threads;
    private final int connections;
    private final List<Future<?>> callers = new ArrayList<>();
    private final Histogram latencyNanos = new SynchronizedHistogram(SIGNIFICANT_DIGITS);
    private final LongAdder repeats = new LongAdder();
    private final Supplier<Call> calls;
    private final long startNanos = System.nanoTime();
    private final long gapNanos;
    private volatile long lengthNanos = Long.MAX_VALUE;

    public SteadyLoad(int port, int connections, long perSecond, Supplier<Call> calls) {
        this.threads = Executors.newFixedThreadPool(connections);
        this.connections = connections;
        this.calls = calls;
        this.gapNanos = TimeUnit.SECONDS.toNanos(1) / perSecond;
        IntStream.range(0, connections).forEach(turn -> callers.add(threads.submit(() -> call(port, turn))));
    }

    /** Keeps the schedule for that long, and then finishes. */
    public Measurement runFor(String step, Duration length, Progress progress) throws InterruptedException {
        try (ProgressBar bar = progress.bar(step, length)) {
            while (System.nanoTime() - startNanos < length.toNanos()) {
                TimeUnit.NANOSECONDS.sleep(LONGEST_SLEEP_NANOS);
                progress.advance(bar, startNanos);
            }
        }
        return finish();
    }

    /** Waits for every call that is due by now. */
    public Measurement finish() {
        lengthNanos = System.nanoTime() - startNanos;
        try {
            for (Future<?> caller : callers) {
                caller.get(DRAIN_TIMEOUT_SECONDS, TimeUnit.SECONDS);
            }
        } catch (ExecutionException | TimeoutException e) {
            throw new SetupException("A live call did not finish: " + requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        double perSecond = latencyNanos.getTotalCount() * 1e9 / (System.nanoTime() - startNanos);
        return new Measurement(connections, perSecond, latencyNanos, repeats.sum());
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private @Nullable Void call(int port, int turn) throws IOException, InterruptedException {
        try (SocketChannel socket = Caller.connect(port)) {
            ByteBuffer scratch = ByteBuffer.allocate(4096);
            for (long due = turn * gapNanos; waitUntil(due); due += connections * gapNanos) {
                complete(new Caller(socket, next()), scratch);
                latencyNanos.recordValue(System.nanoTime() - startNanos - due);
            }
        }
        return null;
    }

    /** Returns whether that moment is still within the run. */
    private boolean waitUntil(long due) throws InterruptedException {
        for (long early; due <= lengthNanos && (early = due - (System.nanoTime() - startNanos)) > 0; ) {
            TimeUnit.NANOSECONDS.sleep(Math.min(early, LONGEST_SLEEP_NANOS));
        }
        return due <= lengthNanos;
    }

    private synchronized Call next() {
        return calls.get();
    }

    private void complete(Caller caller, ByteBuffer scratch) throws IOException {
        while (true) {
            Reply reply = caller.receive(scratch);
            if (reply != null && reply.asksForRepeat()) {
                repeats.increment();
                caller.send();
            } else if (reply != null) {
                synchronized (this) {
                    caller.finish(reply);
                }
                return;
            }
        }
    }
}
