package io.grantline.ops.client;

import java.io.PrintWriter;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;

/** Progress as a moving bar on a terminal, and as a line now and then in a log. */
public final class Bars {
    private static final int WIDTH = 79;
    private static final int TERMINAL_INTERVAL_MILLIS = 500;
    private static final int LOG_INTERVAL_MILLIS = 5000;

    private Bars() {}

    @SuppressWarnings("SystemConsoleNull") // Java 17 has no better test, and a wrong guess only redraws a line.
    public static ProgressBarBuilder builder(PrintWriter err, String step, long max) {
        boolean terminal = System.console() != null;
        return new ProgressBarBuilder()
                .setTaskName(step)
                .setInitialMax(max)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(terminal ? TERMINAL_INTERVAL_MILLIS : LOG_INTERVAL_MILLIS)
                .setConsumer(new Screen(err, terminal));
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
