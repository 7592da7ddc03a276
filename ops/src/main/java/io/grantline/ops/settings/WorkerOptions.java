package io.grantline.ops.settings;

import io.grantline.worker.WorkerSettings;
import java.time.Duration;
import picocli.CommandLine.Option;

/** How a worker takes and applies requests. */
public final class WorkerOptions {
    @Setting
    @Option(
            names = "--worker-threads",
            paramLabel = "N",
            description = "Batches applied at once, 1 to 64. Default: half the cores, from 2 to 8.")
    private int threads = WorkerSettings.DEFAULT_THREADS;

    @Setting
    @Option(
            names = "--lease",
            paramLabel = "DURATION",
            description =
                    "How long a stalled worker keeps its work before another takes it. Default: ${DEFAULT-VALUE}.")
    private Duration lease = WorkerSettings.DEFAULT_LEASE;

    public WorkerSettings settings() {
        return new WorkerSettings(threads, lease);
    }
}
