package io.grantline.system.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Api;
import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** All in one test, since each case takes the twenty seconds that a caller may fall behind. */
class SlowCallersTest {
    private static final String UPLOAD = "POST /v1/payouts?reward=tip";
    private static final int SECONDS = 23;

    @RegisterExtension
    static final Deployment game = new Deployment().workers(0);

    @Test
    void thoseWhoStallAreCutOffAndASlowLinkIsNot() throws InterruptedException {
        Api admin = game.api().admin();
        Api player = game.newPlayer().api();
        String payout = upload(admin, 30_000)
                .send()
                .expect(201)
                .json()
                .required("payoutId")
                .asText();
        String export = "/v1/payouts/" + payout + "/rows";

        List<SocketCall> readers = times(4, () -> SocketCall.begin(admin, "GET " + export, 0));
        readers.forEach(reader -> assertThat(reader.status()).isEqualTo(200));
        List<SocketCall> trickling =
                times(12, () -> SocketCall.begin(admin, UPLOAD, 1_000_000).send("player_id\n"));
        trickling.add(SocketCall.begin(player, "POST /v1/rewards/tip/claim", 1_000));
        byte[] aSecondsWorth = " ".repeat(2_800).getBytes(UTF_8);
        try (var slowLink = SocketCall.begin(player, "POST /v1/rewards/tip/claim", SECONDS * aSecondsWorth.length + 2);
                var idle = new SocketCall(player)) {
            // This one is kept waiting by the server, for longer than a caller may keep the server waiting.
            CompletableFuture<Reply> inLine = upload(admin, 30_000).sendAsync();
            for (int second = 0; second < SECONDS; second++) {
                slowLink.send(aSecondsWorth);
                if (second < 15) {
                    trickling.forEach(call -> call.send("1\n"));
                }
                Thread.sleep(1_000);
            }

            assertThat(slowLink.send("{}").status()).isEqualTo(202);
            assertThat(idle.send(SocketCall.head(player, "GET /v1/wallet", 0)).status())
                    .isEqualTo(200);
            inLine.join().expect(201);
            assertThat(trickling.stream().map(SocketCall::status)).containsOnly(408);
            assertThat(admin.get(export).send().expect(200).text()).hasLineCount(30_001);
        } finally {
            Stream.concat(readers.stream(), trickling.stream()).forEach(SocketCall::close);
        }
    }

    private static Call upload(Api admin, int players) {
        return admin.post("/v1/payouts?reward=tip")
                .body(
                        "text/csv",
                        IntStream.range(0, players)
                                .mapToObj("player-%040d\n"::formatted)
                                .collect(joining("", "player_id\n", "")));
    }

    private static List<SocketCall> times(int count, Supplier<SocketCall> call) {
        return Stream.generate(call).limit(count).collect(toCollection(ArrayList::new));
    }
}
