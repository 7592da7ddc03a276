package io.grantline.system.browser;

import static io.grantline.system.browser.Browser.HOSTILE;
import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Crowd;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Tokens;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

@Tag("browser")
class PlayerPageTest {
    @RegisterExtension
    static final Browser browser = new Browser();

    @RegisterExtension
    static final Deployment game = new Deployment();

    @Test
    void theTimelineSaysWhatAPlayerGotAndWhyNot() {
        Player player = game.api().player("steam|7:a@b");
        player.claim("welcome").send().succeeded();
        String cause = player.claim("premium-tier").send().failed(409, "not-eligible");
        player.give("{potion: 47}");
        game.api()
                .admin()
                .post("/v1/payouts?reward=boss-chest")
                .body("text/csv", player.id())
                .send()
                .expect(201);

        browser.open(game.api().staff("read"), "overview");
        browser.sees("Pending now");
        new Actions(browser.driver()).sendKeys("/" + player.id() + Keys.ENTER).perform();
        browser.sees(
                "Payout · boss-chest",
                "the payout has not been started",
                "Adjustment +47 potion",
                "Claim · premium-tier Not eligible",
                cause,
                "Claim · welcome +500 coin",
                "Wallet coin 500",
                "4 of 4 slots",
                "Inbox 7 potion");
        assertThat(List.of("Grant a reward", "Adjust", "Revoke"))
                .noneMatch(action -> browser.control(action).isEnabled());

        browser.field("Unpaid only").click();
        Browser.eventually(() -> assertThat(browser.text()).contains(cause).doesNotContain("+500 coin"));
    }

    @Test
    void aGrantIsMadeOnceDespiteALostAnswerAndADoubleClick() {
        Player player = game.newPlayer();
        browser.open(game.api().staff("grant"), "players/" + player.id());
        browser.sees("Nothing here");
        browser.press("Grant a reward");
        browser.choose("Reward", "boss-chest");
        browser.type("Reason", HOSTILE);
        browser.driver().executeScript(Browser.LOSE_NEXT_ANSWER);
        browser.press("Grant");
        browser.sees("did not answer");
        browser.doubleClick("Grant");

        browser.sees("Granted to " + player.id());
        browser.sees("Grant · boss-chest +20 coin", HOSTILE, "by " + Tokens.ACTOR);
        assertThat(player.list("requests")).hasSize(1);
        assertThat(player.balances()).isEqualTo(json("{coin: 20}"));
    }

    @Test
    void anAdjustmentThatFailsCanBeCorrectedAndThenRevoked() {
        Player player = game.newPlayer();
        browser.open(game.api().admin(), "players/" + player.id());
        browser.press("Adjust");
        browser.choose("Asset", "coin");
        browser.type("Amount", "-70");
        browser.type("Reason", "apology" + Keys.ENTER);
        Browser.eventually(
                () -> assertThat(player.list("requests?state=FAILED")).hasSize(1));
        browser.sees(player.list("requests").at("/0/error/detail").asText());
        browser.type("Amount", "70" + Keys.ENTER);
        browser.sees("Adjustment +70 coin", "Insufficient assets");

        player.give("{coin: -30}");
        browser.press("Revoke");
        browser.field("Allow debt").click();
        browser.type("Reason", "wrong player" + Keys.ENTER);
        browser.sees("Revocation −70 coin", "wrong player", "Adjustment Revoked");
        assertThat(player.balances()).isEqualTo(json("{coin: -30}"));
    }

    @Test
    void aFailureIsToldEvenIfItsDialogWasClosedMeanwhile() {
        Player player = game.newPlayer();
        browser.open(game.api().admin(), "players/" + player.id());
        browser.press("Adjust");
        browser.choose("Asset", "coin");
        browser.type("Amount", "5");
        browser.type("Reason", "apology");
        browser.driver().executeScript(Browser.LOSE_NEXT_ANSWER);
        browser.driver().executeScript("""
                document.querySelector("dialog form").requestSubmit();
                document.querySelector("dialog").close();
                """);

        browser.sees("did not answer");
    }

    @Test
    void aLongHistoryIsMergedInOrderAcrossPages() {
        Player player = game.newPlayer();
        player.claim("premium-tier").send().failed(409, "not-eligible");
        Crowd.send(60, i -> player.claim("tip"));
        browser.open(game.api().admin(), "players/" + player.id());
        for (int shown : List.of(25, 50)) {
            Browser.eventually(
                    () -> assertThat(browser.text().split("Claim · ", -1)).hasSize(shown + 1));
            browser.press("Show more");
        }
        browser.sees("Claim · premium-tier");
        assertThat(browser.text().split("Claim · ", -1))
                .hasSize(62)
                .satisfies(parts -> assertThat(parts[61]).startsWith("premium-tier"));
    }
}
