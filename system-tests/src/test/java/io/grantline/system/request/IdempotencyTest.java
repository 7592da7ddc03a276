package io.grantline.system.request;

import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Crowd;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Reply;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdempotencyTest {
    @RegisterExtension
    static final Deployment game = new Deployment().intakes(2).workers(2);

    private final Player player = game.newPlayer();

    @Test
    void oneKeySentAHundredTimesAtOnceOverTwoIntakesPaysOnce() {
        Call claim = player.claim("tip");

        List<Reply> replies = Crowd.send(100, i -> claim.via(game.api(i)));

        assertThat(replies.stream().map(reply -> reply.expect(200).text()).distinct())
                .hasSize(1);
        assertThat(replies).filteredOn(reply -> !reply.replayed()).hasSize(1);
        assertThat(player.list("transactions")).hasSize(1);
        assertThat(player.list("requests")).hasSize(1);
        assertThat(player.balances()).isEqualTo(json("{coin: 1}"));
    }

    @Test
    void aKeyCannotBeReusedForAnotherReward() {
        player.claim("tip").key("k").send().succeeded();

        for (int intake = 0; intake < 2; intake++) {
            player.claim("welcome").key("k").via(game.api(intake)).send().refused(409, "idempotency-key-reused");
        }
        assertThat(player.balances()).isEqualTo(json("{coin: 1}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{changes: {coin: 6}}", "{changes: {gem: 5}}", "{changes: {coin: 5}, reason: 'why'}"})
    void aKeyCannotBeReusedForAnotherBody(String other) {
        Call adjust = player.adjust("{coin: 5}");
        adjust.send().succeeded();

        adjust.body(json(other)).send().refused(409, "idempotency-key-reused");

        assertThat(player.balances()).isEqualTo(json("{coin: 5}"));
    }

    @Test
    void ofTwoBodiesThatRaceForOneKeyOnlyOneIsApplied() {
        List<Reply> replies = Crowd.send(
                40,
                i -> player.adjust(i % 4 < 2 ? "{coin: 1}" : "{gem: 1}")
                        .key("k")
                        .via(game.api(i)));

        assertThat(Crowd.outcomes(replies)).isEqualTo(Map.of("SUCCEEDED", 20L, "idempotency-key-reused", 20L));
        assertThat(player.balances()).isIn(json("{coin: 1}"), json("{gem: 1}"));
    }

    @Test
    void theFirstAnswerRepeatsWithFieldsReorderedAfterASpendAndAfterARestart() {
        Call adjust = player.adjust("{}").body(json("{changes: {coin: 50, gem: 2}, reason: 'çok 🎁'}"));
        Reply first = adjust.send().expect(200);
        assertThat(first.replayed()).isFalse();
        Call reordered = adjust.body("{ \"reason\": \"\\u00e7ok 🎁\",\n \"changes\": {\"gem\": 2, \"coin\": 50} }");

        assertReplays(reordered.send(), first);
        player.give("{coin: -30}");
        assertReplays(reordered.via(game.api(1)).send(), first);
        game.restart();
        assertReplays(reordered.via(game.api()).noWait().send(), first);

        assertThat(game.api().player(player.id()).balances()).isEqualTo(json("{coin: 20, gem: 2}"));
    }

    @Test
    void aFailureRepeatsByteForByte() {
        Call spend = player.adjust("{coin: -1}");
        Reply first = spend.send();
        first.failed(409, "insufficient-assets");

        assertReplays(spend.send(), first);
        assertReplays(spend.via(game.api(1)).noWait().send(), first);
    }

    @Test
    void aQuotedKeyAndAnEmptyObjectAreTheSameClaim() {
        Reply first = player.claim("tip").key("a key").send();

        assertReplays(player.claim("tip").key("\"a key\"").body("{}").send(), first);
    }

    @Test
    void aDefaultThatIsSpeltOutIsTheSameClaim() {
        Call claim = player.asStaff("grant").claim("tip");
        Reply first = claim.send();

        assertReplays(claim.body(json("{ignoreWindow: false}")).send(), first);
        claim.body(json("{ignoreWindow: true}")).send().refused(409, "idempotency-key-reused");
    }

    @Test
    void aKeyBelongsToOnePlayerOperationAndKindOfToken() {
        Player other = game.newPlayer();

        List<Reply> replies = Crowd.send(
                player.claim("tip").key("k"),
                other.claim("tip").key("k"),
                player.asStaff("grant").claim("tip").key("k"),
                player.adjust("{coin: 1}").key("k"));

        assertThat(replies)
                .noneMatch(Reply::replayed)
                .extracting(Reply::requestId)
                .doesNotHaveDuplicates();
        assertThat(player.balances()).isEqualTo(json("{coin: 3}"));
        assertThat(other.balances()).isEqualTo(json("{coin: 1}"));
    }

    @Test
    void aKeyIsRequiredAndHasAtMost128Characters() {
        Call claim = player.claim("tip");

        claim.without("Idempotency-Key").send().refused(400, "idempotency-key-invalid");
        for (String key : List.of("", "\"\"", "k".repeat(129), "a\tb")) {
            claim.key(key).send().refused(400, "idempotency-key-invalid");
        }
        Reply longest = claim.key("k".repeat(128)).send().expect(200);
        assertReplays(claim.key('"' + "k".repeat(128) + '"').send(), longest);
    }

    @Test
    void aRefusalAtTheDoorLeavesTheKeyFree() {
        player.claim("no-such-reward").key("k").send().refused(404, "reward-not-found");

        assertThat(player.claim("tip").key("k").send().expect(200).replayed()).isFalse();
    }

    private static void assertReplays(Reply again, Reply first) {
        assertThat(again.text()).isEqualTo(first.text());
        assertThat(again.status()).isEqualTo(first.status());
        assertThat(again.replayed()).isTrue();
    }
}
