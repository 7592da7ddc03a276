package io.grantline.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Crowd;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

@Tag("browser")
class OverviewPageTest {
    @RegisterExtension
    static final Browser browser = new Browser();

    @RegisterExtension
    static final Deployment game = new Deployment();

    @Test
    void theFiguresFollowTheDeploymentAndOutlastALostConnection() {
        browser.open(game.api().staff("read"), "overview");
        browser.sees("Requests 0");
        Player player = game.newPlayer();
        Crowd.send(4, i -> player.claim("welcome"));
        browser.sees("Requests 4", "Failed 3 75% of requests", "Failures by code", "already-claimed 3");

        var throughput = browser.driver().findElement(By.className("plot"));
        Browser.eventually(() -> assertThat(throughput
                        .findElement(By.cssSelector(".series-0 .line"))
                        .getRect()
                        .getHeight())
                .isGreaterThan(10));
        throughput.sendKeys(Keys.ARROW_LEFT);
        assertThat(throughput.getText()).matches("\\d\\d:\\d\\d:\\d[05]");

        browser.driver().executeScript("window.send = fetch; window.fetch = () => Promise.reject(new TypeError())");
        browser.sees("did not answer", "Requests 4");
        browser.driver().executeScript("window.fetch = window.send");
        Browser.eventually(() -> assertThat(browser.text()).doesNotContain("did not answer"));
    }
}
