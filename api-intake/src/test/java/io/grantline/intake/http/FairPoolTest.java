package io.grantline.intake.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FairPoolTest {
    private final FairPool pool = new FairPool("test", 2, 30);
    private final CompletableFuture<Void> open = new CompletableFuture<>();

    @AfterEach
    void close() {
        open.complete(null);
        pool.close();
    }

    @Test
    void oneCallerGetsItsShareOfTheThreadsAndTheLineAndLosesNoTask() throws InterruptedException {
        var started = new CountDownLatch(1);
        pool.execute("noisy", 1, () -> {
            started.countDown();
            open.join();
        });
        started.await();
        var waiting = new CountDownLatch(10);
        for (int i = 0; i < 10; i++) {
            pool.execute("noisy", 1, waiting::countDown);
        }

        assertThatThrownBy(() -> pool.execute("noisy", 1, () -> {})).isInstanceOf(RejectedExecutionException.class);
        assertThat(CompletableFuture.runAsync(() -> {}, task -> pool.execute("other", 1, task)))
                .succeedsWithin(Duration.ofMinutes(1));
        assertThat(waiting.getCount()).isEqualTo(10);

        open.complete(null);
        assertThat(waiting.await(1, TimeUnit.MINUTES)).isTrue();
    }
}
