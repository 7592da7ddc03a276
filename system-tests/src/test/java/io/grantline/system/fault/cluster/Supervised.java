package io.grantline.system.fault.cluster;

import static io.grantline.system.fault.cluster.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Program;
import io.grantline.system.fixture.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A process that is started again when a test says so. One that ends by itself after it was ready fails the test. */
public final class Supervised {
    private static final String READY = "Ready";

    /** The faketime command runs its program as a child, which signals would miss, so only its library is used. */
    private static final String SHIFT_CLOCK = """
            library=$(faketime -m -f +0 printenv LD_PRELOAD)
            export LD_PRELOAD=$library FAKETIME=%s%sd FAKETIME_DONT_FAKE_MONOTONIC=1 FAKETIME_FORCE_MONOTONIC_FIX=0
            """;

    private final String name;
    private final Terminal terminal;
    private final String script;
    private volatile Program program;
    private volatile boolean meantToRun;
    private volatile int daysAhead;

    Supervised(String name, Terminal terminal, String script) {
        this.name = name;
        this.terminal = terminal;
        this.script = script;
    }

    public void freeze() {
        signal(Signal.STOP);
    }

    public void kill() {
        meantToRun = false;
        if (program != null) {
            program.kill();
        }
    }

    /** Sends SIGTERM, and returns the exit code. */
    public int terminate() {
        meantToRun = false;
        signal(Signal.TERM);
        return program.exitCode();
    }

    public static boolean canShiftClocks() {
        return Pattern.compile(":")
                .splitAsStream(System.getenv("PATH"))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "faketime")));
    }

    /** A negative number sets the clock behind. It does not wait. */
    public void restartWithClockAhead(int days) {
        kill();
        daysAhead = days;
        launch();
    }

    /** Thaws or starts the process, and does not wait. */
    public void revive() {
        if (meantToRun) {
            signal(Signal.CONT);
        } else {
            launch();
        }
    }

    /** A start that finds no database ends with an error, and is repeated, as an orchestrator would. */
    public void awaitReady() {
        if (!meantToRun) {
            return;
        }
        eventually(() -> {
            if (!program.isAlive() && !log().contains(READY)) {
                launch();
            }
            assertThat(log()).as("the log of %s", name).contains(READY);
        });
        assertThat(program.isAlive())
                .withFailMessage(() -> name + " ended by itself:\n" + log())
                .isTrue();
    }

    /** What the process has written since it last started. */
    public String log() {
        return program.toString();
    }

    @Override
    public String toString() {
        return name;
    }

    private void signal(Signal signal) {
        if (program.isAlive()) {
            signal.send(program.pid());
        }
    }

    private void launch() {
        try {
            program = terminal.start(
                    daysAhead == 0 ? script : SHIFT_CLOCK.formatted(daysAhead > 0 ? "+" : "", daysAhead) + script);
            meantToRun = true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
