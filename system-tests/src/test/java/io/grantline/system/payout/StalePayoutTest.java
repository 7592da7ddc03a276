package io.grantline.system.payout;

import static io.grantline.system.payout.Payout.assertHas;
import static io.grantline.system.payout.Payout.file;
import static io.grantline.system.payout.Payout.ready;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.CommandRun;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StalePayoutTest {
    private static final String UPLOADED = "prize: {gives: {coin: 11, gem: 1}, limit: {count: 2, per: day}}";

    @RegisterExtension
    static final Deployment game = new Deployment().catalog(Payout.CATALOG);

    private final Player ann = game.newPlayer();
    private Payout payout;

    @BeforeEach
    void upload() {
        publish(UPLOADED);
        payout = ready(game, "reward=prize", file(ann));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            coin: 11 | coin: 2                     | rewards.prize.gives.coin: was 11, is now 2
            count: 2 | count: 1                    | rewards.prize.limit.count: was 2, is now 1
            per: day | per: day, zone: Asia/Seoul  | rewards.prize.limit.zone
            limit:   | requires: {xp: 5}, limit:   | rewards.prize.requires.xp: was absent, is now 5
            prize:   | other:                      | rewards.prize: was removed
            """)
    void aStartAfterAnEditNamesTheDifference(String before, String after, String difference) {
        publish(UPLOADED.replace(before, after));

        assertThat(payout.send("start").refused(409, "catalog-changed")).contains(difference, "asUploaded");
        payout.send("start?dryRun=true").refused(409, "catalog-changed");
        payout.send("start?dryRun=true&asUploaded=true").ok();
        assertHas(payout.read(), "{state: 'READY'}");

        payout.send("start?asUploaded=true").ok();
        assertHas(payout.reach("COMPLETED"), "{paid: {coin: 11, gem: 1}}");
    }

    @Test
    void anotherSpellingOrAnotherRewardIsNoDifference() {
        publish(UPLOADED.replace("11", "2"));
        publish("""
                prize: {limit: {per: day, count: 2, zone: Etc/UTC, resetAt: "00:00"}, gives: {gem: 1, coin: 11}, claimable: false}
                  other: {}""");

        assertHas(payout.pay(), "{paid: {coin: 11, gem: 1}}");
    }

    @Test
    void aResumeIsCheckedAndARepeatedStartIsNot() {
        game.withoutWorkers(() -> {
            payout.send("start").ok();
            publish(UPLOADED.replace("11", "2"));
            assertHas(payout.send("start").ok(), "{state: 'RUNNING'}");
            payout.send("pause").ok();
            return payout.send("start").refused(409, "catalog-changed");
        });

        CommandRun resumed = CommandRun.of(game, "payout", "resume", payout.id(), "--as-uploaded", "--json");

        assertHas(resumed.json(), "{state: 'COMPLETED', paid: {coin: 11, gem: 1}}");
        assertHas(payout.send("start").ok(), "{state: 'COMPLETED'}");
    }

    private static void publish(String reward) {
        game.api().admin().putCatalog(Payout.CATALOG + "  " + reward).send().ok();
    }
}
