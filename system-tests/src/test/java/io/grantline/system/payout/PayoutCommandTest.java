package io.grantline.system.payout;

import static io.grantline.system.fixture.Json.json;
import static io.grantline.system.payout.Payout.assertHas;
import static io.grantline.system.payout.Payout.file;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Api;
import io.grantline.system.fixture.CommandRun;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Program;
import io.grantline.system.fixture.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class PayoutCommandTest {
    @RegisterExtension
    static final Deployment game = new Deployment().catalog(Payout.CATALOG);

    private final Player ann = game.newPlayer();

    @TempDir
    private Path folder;

    private Path list;

    @BeforeEach
    void writeTheList() throws IOException {
        list = Files.writeString(folder.resolve("list.csv"), file(ann));
    }

    @Test
    void withoutATerminalOrYesItWarnsAndPaysNothing() throws IOException {
        ann.claim("gift").send().succeeded();
        Files.writeString(list, file(ann, game.newPlayer()) + "\n1234.0");

        CommandRun result = payout("run", list, "--reward=gift", "--skip-invalid");

        assertThat(result.exitCode()).isOne();
        assertThat(result.out()).contains("READY", "200 coin", "never seen before: 1", "paid again: 1", "set aside: 1");
        assertThat(result.err()).contains("Nothing was paid", "--yes");
        assertHas(payout("status", "--json").json().at("/items/0"), "{state: 'READY'}");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "needs the flags of util-linux's script")
    void onATerminalItAsks() throws IOException {
        try (var terminal = new Terminal(folder).export(CommandRun.settings(game))) {
            String run = " | script -qec './grantline payout run list.csv --reward gift' /dev/null";
            assertThat(terminal.start("echo" + run).exitCode()).isOne();
            assertThat(ann.balances()).isEmpty();

            assertThat(terminal.start("echo y" + run).output()).contains("Pay it? [y/N]", "Paying 100%", "COMPLETED");
            assertThat(ann.balances()).isEqualTo(json("{coin: 100}"));
        }
    }

    @Test
    void runningItAgainResumesTheSamePayout() {
        String id = payout("run", list, "--reward=tip", "--dry-run", "--json")
                .json()
                .required("payoutId")
                .asText();
        assertThat(payout("resume", id).err()).contains("--yes");
        CommandRun paused = game.withoutWorkers(() -> {
            new Payout(game.api().admin(), id).send("start").ok();
            return payout("pause", id, "--json");
        });
        assertHas(paused.json(), "{state: 'PAUSED'}");

        assertHas(
                payout("run", list, "--reward=tip", "--yes", "--json").json(),
                "{payoutId: '" + id + "', state: 'COMPLETED'}");
        assertThat(payout("run", list, "--reward=tip", "--yes").out()).contains("nothing was paid now");
        assertThat(ann.balances()).isEqualTo(json("{coin: 1}"));

        payout("run", list, "--reward=tip", "--reason=again & again", "--yes", "--json")
                .json();
        assertThat(ann.balances()).isEqualTo(json("{coin: 2}"));
        assertThat(payout("status").out()).contains(id, "again & again");
    }

    @Test
    void aDryRunFromBeforeACorrectionIsNotPaid() {
        Api admin = game.api().admin();
        admin.putCatalog(Payout.CATALOG + "  typo: {gives: {coin: 5000}}")
                .send()
                .ok();
        payout("run", list, "--reward=typo", "--dry-run", "--json").json();
        admin.putCatalog(Payout.CATALOG + "  typo: {gives: {coin: 50}}").send().ok();

        CommandRun stale = payout("run", list, "--reward=typo", "--yes");

        assertThat(stale.exitCode()).isOne();
        assertThat(payout("run", list, "--reward=typo", "--dry-run").err()).contains("catalog-changed");
        assertThat(stale.err())
                .contains("catalog-changed", "typo.gives.coin: was 5000, is now 50", "--as-uploaded", "--reason");
        payout("run", list, "--reward=typo", "--reason=corrected", "--yes", "--json")
                .json();
        assertThat(ann.balances()).isEqualTo(json("{coin: 50}"));
        payout("run", list, "--reward=typo", "--as-uploaded", "--yes", "--json").json();
        assertHas(payout("status", "--json").json().at("/items/1"), "{state: 'COMPLETED', totals: {coin: 5000}}");
    }

    @Test
    void killingTheCommandLeavesThePayoutRunning() {
        game.withoutWorkers(() -> {
            try (var terminal = new Terminal(folder).export(CommandRun.settings(game))) {
                Program run = terminal.grantline("payout run list.csv --reward tip --yes")
                        .awaitOutput("Ctrl-C");
                run.kill();
                return run;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });

        assertHas(payout("run", list, "--reward=tip", "--json").json(), "{state: 'COMPLETED'}");
        assertThat(ann.balances()).isEqualTo(json("{coin: 1}"));
    }

    @Test
    void aCancelledPayoutIsNotRunAgain() {
        String id = payout("run", list, "--reward=gift", "--dry-run", "--json")
                .json()
                .required("payoutId")
                .asText();
        assertHas(payout("cancel", id, "--json").json(), "{state: 'CANCELLED'}");

        CommandRun again = payout("run", list, "--reward=gift", "--yes");

        assertThat(again.exitCode()).isOne();
        assertThat(again.err()).contains("CANCELLED", "--key");
        assertThat(ann.balances()).isEmpty();
    }

    @Test
    void revokeShowsItsPreviewAndNeedsConsent() throws IOException {
        try (var gzip = new GZIPOutputStream(Files.newOutputStream(list))) {
            gzip.write(file(ann).getBytes(UTF_8));
        }
        String id = payout("run", list, "--reward=gift", "--yes", "--json")
                .json()
                .required("payoutId")
                .asText();
        ann.give("{coin: -30}");

        assertThat(payout("revoke", id).out())
                .containsPattern("recoverable +70 coin")
                .containsPattern("shortfall +30 coin");
        assertThat(ann.balances()).isEqualTo(json("{coin: 70}"));
        assertHas(payout("revoke", id, "--debt", "--yes", "--json").json(), "{state: 'REVOKED'}");
        assertThat(ann.balances()).isEqualTo(json("{coin: -30}"));
        assertThat(payout("rows", id, "--player", ann.id()).out()).contains("2," + ann.id() + ",gift,revoked");
    }

    @Test
    void playerSaysWhyAPayoutWasNotReceived() {
        payout("run", list, "--reward=tier", "--yes", "--json").json();

        assertThat(CommandRun.of(game, "player", ann.id()).out()).containsPattern("tier +not-eligible .*xp");
    }

    @Test
    void mistakesAreNamed() throws IOException {
        assertThat(payout("run", "--reward=gift").err()).contains("FILE or --holders");
        assertThat(payout("run", folder.resolve("absent.csv"), "--reward=gift").err())
                .contains("no such file");
        assertThat(payout("run", folder, "--reward=gift").err()).contains("no plain file");
        Files.writeString(list, "player_id,n\np1,\"1,500\"\np2,\n");
        assertThat(payout("run", list, "--reward=refund", "--amount=coin:n").err())
                .contains("line 2: ", "ambiguous", "line 3: ", "blank");
    }

    private static CommandRun payout(Object... arguments) {
        return CommandRun.of(
                game, Stream.concat(Stream.of("payout"), Stream.of(arguments)).toArray());
    }
}
