package io.grantline.system.fault.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What a test can send to a process that it started. */
enum Signal {
    STOP,
    CONT,
    TERM,
    KILL;

    void send(long... pids) {
        var command = new ArrayList<>(List.of("sh", "-c", "kill -s \"$0\" \"$@\"", name()));
        Arrays.stream(pids).mapToObj(Long::toString).forEach(command::add);
        try {
            new ProcessBuilder(command).start().onExit().join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
