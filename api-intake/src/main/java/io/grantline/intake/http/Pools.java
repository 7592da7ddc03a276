package io.grantline.intake.http;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The threads that may block. Each kind of work has its own, so that none can hold up another. */
record Pools(ExecutorService tokens, ExecutorService brief, ExecutorService lengthy, ExecutorService downloads) {
    static Pools create() {
        return new Pools(
                bounded("intake-token", 6, 2_000),
                bounded("intake-brief", 6, 2_000),
                bounded("intake-lengthy", 4, 16),
                bounded("intake-download", 4, 16));
    }

    private static ExecutorService bounded(String name, int threads, int maxWaiting) {
        return new ThreadPoolExecutor(
                threads,
                threads,
                0,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(maxWaiting),
                new DefaultThreadFactory(name, true));
    }

    void close() {
        List.of(tokens, brief, lengthy, downloads).forEach(ExecutorService::shutdownNow);
    }
}
