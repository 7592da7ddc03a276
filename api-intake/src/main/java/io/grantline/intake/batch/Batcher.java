package io.grantline.intake.batch;

import io.grantline.shared.background.Bisection;
import io.grantline.shared.background.Loop;
import io.grantline.shared.db.DatabaseException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;

/** Works on whatever arrived while the last batch ran. There is no timer, so a lone caller waits for nothing. */
public final class Batcher<I, O> {
    private static final int MAX_WAITING = 10_000;
    private static final int MAX_BATCH = 2_000;

    private record Job<I, O>(I input, CompletableFuture<O> output) {}

    private final BlockingQueue<Job<I, O>> waiting = new ArrayBlockingQueue<>(MAX_WAITING);
    private final Function<List<I>, List<O>> work;

    /** The work returns one output for each input, in order. */
    public Batcher(Function<List<I>, List<O>> work) {
        this.work = work;
    }

    public Loop start(String name) {
        return Loop.start(name, this::pass, () -> failWaiting(new RejectedExecutionException()));
    }

    /** Never blocks. The result fails with a {@link RejectedExecutionException} if too many wait already. */
    public CompletableFuture<O> submit(I input) {
        Job<I, O> job = new Job<>(input, new CompletableFuture<>());
        return waiting.offer(job) ? job.output() : CompletableFuture.failedFuture(new RejectedExecutionException());
    }

    private Duration pass() throws InterruptedException {
        List<Job<I, O>> batch = new ArrayList<>(List.of(waiting.take()));
        waiting.drainTo(batch, MAX_BATCH - 1);
        try {
            Bisection.run(batch, this::complete, (job, fault) -> job.output().completeExceptionally(fault));
        } catch (DatabaseException | Error fault) {
            batch.forEach(job -> job.output().completeExceptionally(fault));
            // Those who waited behind this batch would otherwise wait through a second timeout.
            failWaiting(fault);
        }
        return Duration.ZERO;
    }

    private void complete(List<Job<I, O>> batch) {
        Iterator<O> outputs =
                work.apply(batch.stream().map(Job::input).toList()).iterator();
        batch.forEach(job -> job.output().complete(outputs.next()));
    }

    private void failWaiting(Throwable fault) {
        List<Job<I, O>> jobs = new ArrayList<>();
        waiting.drainTo(jobs);
        jobs.forEach(job -> job.output().completeExceptionally(fault));
    }
}
