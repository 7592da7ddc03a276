package io.grantline.system.fault.cluster;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.regex.Pattern;

/** Copies a running primary, to make its standby. The embedded PostgreSQL has no pg_basebackup or pg_rewind. */
final class BaseBackup {
    /** The standby fetches the write-ahead log itself. */
    private static final Pattern LEFT_OUT = Pattern.compile("postmaster\\.pid|[0-9A-F]{24}");

    private BaseBackup() {}

    /** Replaces the data in the folder, where no server may be running. */
    static void take(PostgresServer primary, Path folder) {
        Path data = folder.resolve("data");
        org.assertj.core.util.Files.delete(data.toFile());
        try (var connection = primary.admin().connect();
                var statement = connection.createStatement()) {
            Files.createDirectories(folder);
            Files.copy(primary.folder().resolve("password"), folder.resolve("password"), REPLACE_EXISTING);
            statement.execute("SELECT pg_backup_start('standby', fast => true)");
            copy(primary.folder().resolve("data"), data);
            ResultSet end = statement.executeQuery("SELECT labelfile FROM pg_backup_stop(wait_for_archive => false)");
            end.next();
            Files.writeString(data.resolve("backup_label"), end.getString(1));
            Files.writeString(data.resolve("standby.signal"), "");
            Files.writeString(
                    data.resolve("postgresql.auto.conf"),
                    "primary_conninfo = '" + primary.admin().url() + "'\n",
                    APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        try {
            Files.copy(from, to, COPY_ATTRIBUTES);
            if (Files.isDirectory(from)) {
                try (var entries = Files.newDirectoryStream(
                        from,
                        entry -> !LEFT_OUT.matcher(entry.getFileName().toString())
                                .matches())) {
                    for (Path entry : entries) {
                        copy(entry, to.resolve(entry.getFileName()));
                    }
                }
            }
        } catch (NoSuchFileException deletedMeanwhile) {
            // Replaying the log would delete it too.
        }
    }
}
