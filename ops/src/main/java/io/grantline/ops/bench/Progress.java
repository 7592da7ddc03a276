package io.grantline.ops.bench;

import io.grantline.ops.server.Lifetime;
import java.io.PrintWriter;
import java.time.Duration;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;

/** Shows how far the run is: a moving bar on a terminal, a line now and then in a log. */
record Progress(PrintWriter err, Lifetime lifetime) {
    private static final int WIDTH = 79;
    private static final int TERMINAL_INTERVAL_MILLIS = 500;
    private static final int LOG_INTERVAL_MILLIS = 5000;

    void say(String step) {
        lifetime.throwIfStopping();
        err.println(step + "...");
    }

    @SuppressWarnings("SystemConsoleNull") // Java 17 has no better test, and a wrong guess only redraws a line.
    ProgressBar bar(String step, Duration length) {
        boolean terminal = System.console() != null;
        return new ProgressBarBuilder()
                .setTaskName(step)
                .setInitialMax(length.toSeconds())
                .setUnit("s", 1)
                .hideEta()
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(terminal ? TERMINAL_INTERVAL_MILLIS : LOG_INTERVAL_MILLIS)
                .setConsumer(new Screen(err, terminal))
                .build();
    }

    /** Also ends the run, if the process has been told to stop. */
    void advance(ProgressBar bar, long startNanos) {
        lifetime.throwIfStopping();
        bar.stepTo(Math.min(Duration.ofNanos(System.nanoTime() - startNanos).toSeconds(), bar.getMax()));
    }

    private static final class Screen implements ProgressBarConsumer {
        private final PrintWriter err;
        private final boolean terminal;
        private String shown = "";

        Screen(PrintWriter err, boolean terminal) {
            this.err = err;
            this.terminal = terminal;
        }

        @Override
        public int getMaxRenderedLength() {
            return WIDTH;
        }

        @Override
        public void accept(String bar) {
            if (!bar.equals(shown)) {
                shown = bar;
                err.printf(terminal ? "\r%s" : "%s%n", bar);
            }
        }

        @Override
        public void close() {
            if (terminal) {
                err.println();
            }
        }
    }
}
