package io.grantline.system.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Program;
import io.grantline.system.fixture.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A process that meets a newer release's schema says so and stops. */
class NewerSchemaTest {
    private static final String MIGRATE_AS_A_NEWER_RELEASE = """
            INSERT INTO flyway_schema_history
                (installed_rank, version, description, type, script, installed_by, execution_time, success)
            VALUES (99, '99', 'future', 'SQL', 'V99__future.sql', 'test', 0, true)
            """;

    @RegisterExtension
    static final Deployment game = new Deployment().workers(0);

    @Test
    void whileItRunsAndAtItsStart(@TempDir Path one, @TempDir Path other) throws IOException {
        try (var first = new Terminal(one).export(game.environment());
                var second = new Terminal(other).export(game.environment())) {
            List<Program> running = List.of(first.grantline("intake"), second.grantline("worker"));
            running.forEach(program -> program.awaitOutput("Ready"));

            game.sql().run(MIGRATE_AS_A_NEWER_RELEASE);
            running.forEach(NewerSchemaTest::assertStops);
            List.of(first.grantline("worker"), second.grantline("migrate")).forEach(NewerSchemaTest::assertStops);
        } finally {
            game.sql().run("DELETE FROM flyway_schema_history WHERE version = '99'");
        }
    }

    private static void assertStops(Program program) {
        assertThat(program.exitCode()).isEqualTo(1);
        assertThat(program.err())
                .contains("schema version 99", "Run the newer Grantline")
                .doesNotContain("\tat ");
    }
}
