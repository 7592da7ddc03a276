package io.grantline.system.fault.cluster;

import static io.grantline.system.fault.cluster.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Program;
import io.grantline.system.fixture.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;

/** A process that is started again when a test says so. One that ends by itself after it was ready fails the test. */
public final class Supervised {
    private static final String READY = "Ready";

    private final String name;
    private final Terminal terminal;
    private final String script;
    private volatile Program program;
    private volatile boolean meantToRun;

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
            program = terminal.start(script);
            meantToRun = true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
