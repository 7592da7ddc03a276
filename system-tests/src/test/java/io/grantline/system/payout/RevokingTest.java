package io.grantline.system.payout;

import static io.grantline.system.fixture.Json.json;
import static io.grantline.system.payout.Payout.assertHas;
import static io.grantline.system.payout.Payout.file;
import static io.grantline.system.payout.Payout.outcomes;
import static io.grantline.system.payout.Payout.ready;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RevokingTest {
    @RegisterExtension
    static final Deployment game = new Deployment().catalog(Payout.CATALOG);

    private final Player ann = game.newPlayer();
    private final Player bob = game.newPlayer();

    @Test
    void itTakesWhatIsLeftAndReportsTheRestAsThePreviewSaid() {
        Payout payout = ready(game, "reward=gift&reward=potions&reward=tip", file(ann, bob));
        JsonNode paid = payout.pay();
        ann.give("{coin: -30, potion: -4}");

        assertHas(
                payout.send("revoke?dryRun=true").ok(),
                "{state: 'COMPLETED', recoverable: {coin: 172, potion: 26}, shortfall: {coin: 30, potion: 4}}");
        assertHas(
                payout.send("revoke?dryRun=true&debt=true").ok(),
                "{recoverable: {coin: 202, potion: 26}, shortfall: {potion: 4}}");
        assertThat(payout.read()).isEqualTo(paid);
        JsonNode revoked = payout.revoke("");

        assertHas(revoked, "{shortfall: {coin: 30, potion: 4}}");
        assertThat(outcomes(revoked)).isEqualTo(Map.of("revoked", 6));
        assertThat(ann.balances()).isEmpty();
        assertThat(bob.stacks()).isEmpty();
        assertThat(payout.rows("?player=" + ann.id())).anyMatch(row -> row.matches("2,.*,potions,revoked,.*4.*"));
        assertThat(bob.list("transactions").findValues("revokedBy")).hasSize(3);
        ann.claim("gift").send().failed(409, "already-claimed");
    }

    @Test
    void withDebtAndReopenACorrectedFileLeavesEveryoneExactlyRight() {
        String file = "player_id,owed\n" + ann.id() + ",%d\n" + bob.id() + ",%d\n";
        Payout wrong = ready(game, "reward=refund&amount=coin:owed", file.formatted(1000, 2000));
        wrong.pay();
        ann.give("{coin: -400}");

        wrong.revoke("?debt=true&reopen=true");
        JsonNode corrected = ready(game, "reward=refund&amount=coin:owed", file.formatted(100, 200))
                .pay();

        assertHas(corrected, "{alreadyClaimed: 0}");
        assertThat(ann.balances()).isEqualTo(json("{coin: -300}"));
        assertThat(bob.balances()).isEqualTo(json("{coin: 200}"));
    }

    @Test
    void aTransactionThatWasRevokedAloneIsNotTakenTwice() {
        Payout payout = ready(game, "reward=gift", file(ann, bob));
        payout.pay();
        ann.revoke(ann.list("transactions").get(0)).send().succeeded();
        ann.give("{coin: 500}");

        assertHas(payout.send("revoke?dryRun=true").ok(), "{recoverable: {coin: 100}}");
        assertThat(outcomes(payout.revoke(""))).isEqualTo(Map.of("revoked", 2));
        assertThat(ann.balances()).isEqualTo(json("{coin: 500}"));
    }

    @Test
    void whatAnotherRoutePaidIsNotTaken() {
        ann.claim("gift").send().succeeded();
        Payout payout = ready(game, "reward=gift", file(ann, bob));
        payout.pay();

        assertThat(outcomes(payout.revoke("?reopen=true"))).isEqualTo(Map.of("revoked", 1, "already-claimed", 1));
        assertThat(ann.balances()).isEqualTo(json("{coin: 100}"));
        ann.claim("gift").send().failed(409, "already-claimed");
    }

    @Test
    void aSecondRevokeMustHaveTheSameOptions() {
        Payout payout = ready(game, "reward=gift", file(ann));
        payout.pay();
        JsonNode revoked = payout.revoke("?debt=true");

        assertThat(payout.send("revoke?debt=true").ok()).isEqualTo(revoked);
        payout.send("revoke").refused(409, "invalid-state");
        payout.send("revoke?debt=true&reopen=true").refused(409, "invalid-state");
        assertThat(ann.balances()).isEmpty();
    }
}
