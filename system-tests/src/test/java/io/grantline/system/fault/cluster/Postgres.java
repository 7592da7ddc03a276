package io.grantline.system.fault.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.ops.embedded.EmbeddedDatabase;
import io.grantline.system.fixture.Sql;
import java.net.URI;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;

/** A PostgreSQL server that a test can crash, freeze or make read-only. */
public final class Postgres implements AutoCloseable {
    private static final String END_SESSIONS =
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = 'game'";

    private final Path folder;
    private final Sql admin;
    private EmbeddedDatabase server;
    private boolean crashed;
    private boolean frozen;

    Postgres(Path folder) {
        this.folder = folder;
        server = EmbeddedDatabase.start(folder);
        admin = new Sql(server.url());
        admin.run("CREATE DATABASE game");
    }

    public int port() {
        return URI.create(admin.url()).getPort();
    }

    /** The game's database, at the server's own port or at a proxy's. */
    public String urlAt(int port) {
        return admin.url().replaceFirst(":\\d+/postgres$", ":" + port + "/game");
    }

    /** Kills every process of the server, so that the next start replays its log. */
    public void crash() {
        Signal.KILL.send(stopAll());
        crashed = true;
    }

    public void freeze() {
        Signal.STOP.send(stopAll());
        frozen = true;
    }

    public void endSessions() {
        admin.run(END_SESSIONS);
    }

    /** As after a failover to a standby, the sessions that start meanwhile stay read-only for good. */
    public void turnReadOnly() {
        admin.run("ALTER DATABASE game SET default_transaction_read_only = on");
        endSessions();
    }

    /** Makes every commit wait for a standby that does not exist. */
    public void loseStandby() {
        admin.run("ALTER SYSTEM SET synchronous_standby_names = 'absent'");
        admin.run("SELECT pg_reload_conf()");
    }

    public void heal() {
        if (crashed) {
            server.close();
            server = EmbeddedDatabase.start(folder);
            assertThat(server.url()).as("the restarted server").isEqualTo(admin.url());
        } else if (frozen) {
            Signal.CONT.send(processes());
        }
        crashed = false;
        frozen = false;
        admin.run("ALTER SYSTEM RESET synchronous_standby_names");
        admin.run("SELECT pg_reload_conf()");
        admin.run("SET synchronous_commit = local; ALTER DATABASE game RESET default_transaction_read_only");
    }

    @Override
    public void close() {
        heal();
        server.close();
    }

    /** Stops the parent first, so that it starts no process that the list would miss. */
    private long[] stopAll() {
        Signal.STOP.send(postmaster().pid());
        return processes();
    }

    private long[] processes() {
        ProcessHandle postmaster = postmaster();
        return Stream.concat(postmaster.children(), Stream.of(postmaster))
                .mapToLong(ProcessHandle::pid)
                .toArray();
    }

    private ProcessHandle postmaster() {
        String pid = Assertions.linesOf(folder.resolve("data/postmaster.pid")).get(0);
        return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
    }
}
