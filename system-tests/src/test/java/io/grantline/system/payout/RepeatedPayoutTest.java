package io.grantline.system.payout;

import static io.grantline.system.payout.Payout.file;
import static io.grantline.system.payout.Payout.newIds;
import static io.grantline.system.payout.Payout.ready;
import static io.grantline.system.payout.Payout.upload;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.CommandRun;
import io.grantline.system.fixture.Crowd;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.OpenTransaction;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Reply;
import io.grantline.system.fixture.SchemaOne;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RepeatedPayoutTest {
    private static final String REFUND = "reward=refund&amount=coin:n";

    @RegisterExtension
    static final Deployment game = new Deployment().catalog(Payout.CATALOG).intakes(2);

    private final List<String> ids = newIds(2);

    @Test
    void theSameRowsInAnyOrderOrLayoutNameTheFirstPayout() {
        Payout first = ready(game, REFUND, rows("player_id,n/A,5/B,7"));

        Payout second = ready(game, REFUND, rows("Refunds/n;note;User ID/7.0;x;B/5;y;A/5;z;A/0;nothing;other"));

        assertThat(sameAs(second)).isEqualTo(first.id());
        assertThat(sameAs(first)).isNull();
        JsonNode listed = first.admin().get("/v1/payouts?limit=2").send().ok();
        assertThat(listed.findValuesAsText("sameAs")).containsExactly(first.id());
    }

    @Test
    void otherPlayersRewardsOrAmountsAreNoRepeat() {
        ready(game, REFUND, rows("player_id,n/A,5/B,7"));
        ready(game, "reward=tip&reward=gift", file(ids));

        assertThat(List.of(
                        ready(game, REFUND, rows("player_id,n/A,7/B,5")),
                        ready(game, REFUND, rows("player_id,n/A,5/B0,7")),
                        ready(game, "reward=tip&amount=coin:n", rows("player_id,n/A,5/B,7")),
                        ready(game, "reward=tip", file(ids)),
                        ready(game, "reward=tip&reward=gift&recordOnly=true", file(ids))))
                .allSatisfy(payout -> assertThat(sameAs(payout)).isNull());
        assertThat(sameAs(ready(game, "reward=gift&reward=tip", file(ids)))).isNotNull();
    }

    @Test
    void aPayoutStopsCountingOnceItIsRevokedOrCancelledUnpaid() {
        Payout cancelled = ready(game, "reward=tip", file(ids));
        Payout paid = ready(game, "reward=tip", file(ids));
        Payout last = ready(game, "reward=tip", file(ids));
        assertThat(sameAs(last)).isEqualTo(cancelled.id());

        cancelled.send("cancel").ok();
        paid.pay();
        assertThat(sameAs(last)).isEqualTo(paid.id());

        paid.revoke("");
        assertThat(sameAs(last)).isNull();
    }

    @Test
    void aPayoutThatWasCancelledHalfPaidStillCounts() {
        Player locked = game.newPlayer();
        locked.give("{coin: 1}");
        String file = file(locked, game.newPlayer());
        Payout half = ready(game, "reward=tip", file);
        try (var outsider = new OpenTransaction(game.sql())) {
            outsider.run("SELECT 1 FROM players WHERE player_id = ? FOR UPDATE", locked.id());
            half.send("start").ok();
            half.until(payout -> payout.at("/outcomes/granted").asInt() == 1);
            half.send("cancel").ok();
        }

        assertThat(sameAs(ready(game, "reward=tip", file))).isEqualTo(half.id());
    }

    @Test
    void ofUploadsAtOnceAllButOneAreToldInTheirAnswer() {
        String file = file(newIds(2_500));

        List<Reply> replies =
                Crowd.send(6, i -> upload(game, "reward=tip", file).via(game.api(i)));

        assertThat(replies)
                .filteredOn(reply -> !reply.expect(201).json().has("sameAs"))
                .hasSize(1);
    }

    @Test
    void theCommandShowsItBeforeItAsks(@TempDir Path folder) throws IOException {
        Payout first = ready(game, "reward=tip", file(ids));
        Path list = Files.writeString(folder.resolve("list.csv"), file(ids));

        CommandRun run = CommandRun.of(game, "payout", "run", list, "--reward=tip");

        assertThat(run.out()).contains("! Payout " + first.id() + " has the same players");
        assertThat(run.err()).contains("Nothing was paid");
    }

    @Test
    void theMigrationGivesAStoredPayoutTheDigestThatItsUploadWouldGetNow() {
        ready(game, REFUND, "player_id,n\nold-1,5\nold-2,7");
        String stored = """
                INSERT INTO payouts (payout_id, created_at, catalog_version, record_only, key_digest, fingerprint,
                                     actor, summary, progress)
                VALUES (1, now(), 1, false, '', '', 'ann', '{}', '{}');
                INSERT INTO payout_chunks (payout_id, pending, first_player, lines, player_ids, reward_ids, amounts,
                                           outcomes, transactions, details)
                SELECT 1, 1, id, '{2}', ARRAY[id], '{refund}', ARRAY[amounts], '{pending}', '{0}', '{""}'
                FROM (VALUES ('old-1', '{"coin":5}'), ('old-2', '{"coin":7}')) AS listed (id, amounts)
                """;
        String newest = "SELECT rows_digest FROM payouts ORDER BY payout_id DESC LIMIT 1";

        assertThat(SchemaOne.migrateAndRead(stored, newest))
                .doesNotContainNull()
                .isEqualTo(game.sql().run(newest));
    }

    @Test
    void aRepeatThatHasPaidIsNamedBeforeOneThatOnlyWaits() {
        Payout waiting = Payout.ready(game, "reward=tip", Payout.file(ids));
        Payout paid = Payout.ready(game, "reward=tip", Payout.file(ids));
        paid.pay();

        assertThat(sameAs(waiting)).isEqualTo(paid.id());
        assertThat(sameAs(Payout.ready(game, "reward=tip", Payout.file(ids)))).isEqualTo(paid.id());
    }

    /** A file with a slash for each line end, and A and B for this test's players. */
    private String rows(String table) {
        return table.replace("/", "\n").replace("A", ids.get(0)).replace("B", ids.get(1));
    }

    private static String sameAs(Payout payout) {
        return payout.read().path("sameAs").textValue();
    }
}
