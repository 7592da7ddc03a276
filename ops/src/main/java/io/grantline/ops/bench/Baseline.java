package io.grantline.ops.bench;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.grantline.shared.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import me.tongfei.progressbar.ProgressBar;

/** The usual design, one SQL transaction for each claim, driven by pgbench with no HTTP, token or queue to pay for. */
record Baseline(Rig rig, Progress progress) {
    private static final int CLIENTS = 16;
    private static final Pattern RATE = Pattern.compile("^tps = ([0-9.]+)", Pattern.MULTILINE);

    static void requireTools() throws InterruptedException {
        for (String tool : List.of("pgbench", "psql")) {
            if (!runs(tool)) {
                throw new SetupException("The baseline needs " + tool + " on the PATH. Install PostgreSQL's tools"
                        + " (apt install postgresql, brew install postgresql), or leave it out: --paths claims,lone");
            }
        }
    }

    Measurement measure(Duration length) throws IOException, InterruptedException {
        progress.say("Creating the baseline's tables");
        finish(start("psql", "-X", "-q", "-v", "ON_ERROR_STOP=1", "-f", unpack("schema.sql")));
        String clients = Integer.toString(CLIENTS);
        String seconds = Long.toString(length.toSeconds());
        Process pgbench =
                start("pgbench", "-n", "-M", "prepared", "-c", clients, "-T", seconds, "-f", unpack("claim.sql"));
        try (ProgressBar bar = progress.bar("baseline", length)) {
            long start = System.nanoTime();
            while (!pgbench.waitFor(250, MILLISECONDS)) {
                progress.advance(bar, start);
            }
            bar.stepTo(bar.getMax());
        }
        double perSecond = rate(finish(pgbench));
        finish(start("psql", "-X", "-q", "-c", "DROP SCHEMA baseline CASCADE"));
        return new Measurement(CLIENTS, perSecond, null, 0);
    }

    static double rate(String pgbenchOutput) {
        Matcher rate = RATE.matcher(pgbenchOutput);
        if (!rate.find()) {
            throw new SetupException("pgbench reported no rate: " + pgbenchOutput);
        }
        return Double.parseDouble(rate.group(1));
    }

    private static boolean runs(String tool) throws InterruptedException {
        try {
            return new ProcessBuilder(tool, "--version").start().waitFor() == 0;
        } catch (IOException missing) {
            return false;
        }
    }

    private String unpack(String name) throws IOException {
        Path file = rig.folder().resolve(name);
        try (InputStream in = Objects.requireNonNull(Baseline.class.getResourceAsStream("/baseline/" + name))) {
            Files.copy(in, file);
        }
        return file.toString();
    }

    private Process start(String... command) throws IOException {
        var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output().toFile());
        URI url = URI.create(rig.databaseUrl());
        String[] login = url.getUserInfo().split(":", 2);
        Map<String, String> variables = builder.environment();
        // The user's own PG variables could lead these tools to a database that matters.
        variables.keySet().removeIf(name -> name.startsWith("PG"));
        variables.put("PGHOST", url.getHost());
        variables.put("PGPORT", Integer.toString(url.getPort()));
        variables.put("PGDATABASE", url.getPath().substring(1));
        variables.put("PGUSER", login[0]);
        variables.put("PGPASSWORD", login[1]);
        variables.put("PGOPTIONS", "-c client_min_messages=warning");
        Process process = builder.start();
        progress.lifetime().onClose(process::destroy);
        return process;
    }

    private String finish(Process process) throws IOException, InterruptedException {
        int status = process.waitFor();
        progress.lifetime().throwIfStopping();
        String output = Files.readString(output());
        if (status != 0) {
            throw new SetupException("The baseline failed: " + output);
        }
        return output;
    }

    private Path output() {
        return rig.folder().resolve("baseline.log");
    }
}
