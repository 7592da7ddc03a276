package io.grantline.system.access;

import static io.grantline.system.fixture.Json.each;
import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Reply;
import io.grantline.system.fixture.Tokens;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PrivacyTest {
    @RegisterExtension
    static final Deployment game = new Deployment();

    private final Player player = game.newPlayer();

    @Test
    void anotherPlayersRequestIsAnsweredLikeOneThatDoesNotExist() {
        Player other = game.newPlayer();
        String mine = player.claim("welcome").key("k").send().expect(200).requestId();
        other.claim("welcome").key("k").send().succeeded();

        String hidden = other.get("requests/" + mine).send().refused(404, "not-found");
        String absent = other.get("requests/nonsense").send().refused(404, "not-found");

        assertThat(hidden.replace(mine, "nonsense")).isEqualTo(absent);
        other.get("requests/" + mine).header("Prefer", "wait=5").send().refused(404, "not-found");
        other.asStaff("admin").get("requests/" + mine).send().refused(404, "not-found");
        assertThat(each(other.list("requests"), "playerId")).containsExactly(other.id());
        assertThat(other.list("transactions")).hasSize(1);
    }

    @Test
    void onlyStaffSeeTheActorAndTheReason() {
        Player staff = player.asStaff("admin");
        JsonNode reason = json("{reason: 'suspected cheat'}");
        Reply granted = staff.claim("welcome").body(reason).send().expect(200);
        Reply failed = staff.claim("welcome").body(reason).send().expect(409);

        assertThat(granted.text()).contains(Tokens.ACTOR, "suspected cheat");
        for (String route : List.of(
                "requests", "transactions", "requests/" + granted.requestId(), "requests/" + failed.requestId())) {
            assertThat(staff.get(route).send().expect(200).text()).contains(Tokens.ACTOR, "suspected cheat");
            assertThat(player.get(route).send().expect(200).text()).doesNotContain(Tokens.ACTOR, "suspected cheat");
        }
    }

    @Test
    void aPlayerCannotUseTheStaffsOperations() {
        player.post("adjustments").body(json("{changes: {coin: 1}}")).send().refused(404, "not-found");
        player.claim("tip").body(json("{reason: 'mine'}")).send().refused(400, "invalid-request");

        assertThat(player.balances()).isEmpty();
    }

    @Test
    void anIdIsComparedExactlyUnlessItIsAUuid() {
        String uuid = "0A1B2C3D-4E5F-6071-8293-A4B5C6D7E8F9";
        game.api().player(uuid).claim("tip").send().succeeded();
        game.api().player(uuid).give("{coin: 1}");
        game.api().player("Steam|7:ID_a.b@c-d").give("{coin: 5}");

        assertThat(game.api().player(uuid.toLowerCase(Locale.ROOT)).balances()).isEqualTo(json("{coin: 2}"));
        assertThat(game.api().player("Steam|7:ID_a.b@c-d").balances()).isEqualTo(json("{coin: 5}"));
        assertThat(game.api().player("steam|7:id_a.b@c-d").balances()).isEmpty();
    }

    @Test
    void anIdOutsideTheAlphabetOrOver128CharactersIsRefused() {
        game.api().player("p".repeat(128)).claim("tip").send().succeeded();

        for (String id : List.of("p".repeat(129), "a%20b", "a%00b", "%C3%A9", "a,b")) {
            game.api().player(id).adjust("{coin: 1}").send().refused(400, "invalid-request");
            game.api().player(id).claim("tip").send().refused(401, "unauthenticated");
        }
    }

    @Test
    void aListedOriginMaySendAndReadTheProtocolsHeaders() {
        Reply preflight = preflight(Deployment.CORS_ORIGIN);
        assertThat(preflight.status()).isIn(200, 204);
        assertThat(preflight.header("Access-Control-Allow-Origin")).contains(Deployment.CORS_ORIGIN);
        assertThat(names(preflight, "Access-Control-Allow-Headers"))
                .contains("authorization", "content-type", "idempotency-key", "prefer", "if-match");

        for (Call call : List.of(player.claim("tip"), player.claim("tip").without("Authorization"))) {
            Reply reply = call.header("Origin", Deployment.CORS_ORIGIN).send();
            assertThat(reply.header("Access-Control-Allow-Origin")).contains(Deployment.CORS_ORIGIN);
            assertThat(names(reply, "Access-Control-Expose-Headers"))
                    .contains("location", "retry-after", "idempotent-replayed", "etag");
        }
    }

    @Test
    void anyOtherOriginMayNot() {
        assertThat(preflight(Deployment.CORS_ORIGIN + ".test").header("Access-Control-Allow-Origin"))
                .isEmpty();
    }

    private static Reply preflight(String origin) {
        return game.api()
                .call("OPTIONS", "/v1/rewards/tip/claim")
                .header("Origin", origin)
                .header("Access-Control-Request-Method", "POST")
                .header("Access-Control-Request-Headers", "authorization,content-type,idempotency-key,prefer")
                .send();
    }

    private static List<String> names(Reply reply, String header) {
        return List.of(
                reply.header(header).orElseThrow().toLowerCase(Locale.ROOT).split(", ?"));
    }
}
