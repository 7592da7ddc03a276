package io.grantline.system.overview;

import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Crowd;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OverviewTest {
    @RegisterExtension
    static final Deployment game = new Deployment().intakes(2).workers(2);

    @BeforeEach
    void forgetEarlierTests() {
        awaitRollUp();
        game.sql().run("DELETE FROM counts WHERE period > '-infinity'");
    }

    @Test
    void everyInstancesWorkIsCountedOnceBeforeAndAfterItIsAddedUp() {
        Crowd.send(200, i -> game.api(i).player("crowd-" + i % 150).claim("welcome"));
        Runnable check = () -> {
            for (int minutes : List.of(5, 15, 60)) {
                JsonNode overview = overview("?minutes=" + minutes);
                assertThat(overview.at("/total/requests").asInt()).isEqualTo(200);
                assertThat(overview.at("/total/failures")).isEqualTo(json("{'already-claimed': 50}"));
                assertThat(overview.required("points")).hasSize(60);
                assertThat(overview.required("points")
                                .valueStream()
                                .mapToInt(point -> point.required("requests").asInt())
                                .sum())
                        .isEqualTo(200);
            }
        };
        check.run();
        awaitRollUp();
        check.run();
    }

    @Test
    void aBacklogShowsWhileNoWorkerRunsAndItsWaitCountsAsLatency() {
        Player player = game.newPlayer();
        Reply accepted = game.withoutWorkers(() -> {
            Reply reply = player.claim("tip").noWait().send().expect(202);
            await().until(() -> overview("").required("pending").asInt() == 1);
            await().until(() -> overview("").at("/total/peakPending").asInt() > 0);
            return reply;
        });
        JsonNode request = player.finished(accepted);
        long millis = Duration.between(
                        Instant.parse(request.required("acceptedAt").asText()),
                        Instant.parse(request.required("finishedAt").asText()))
                .toMillis();
        assertThat(overview("").at("/total/medianMillis").asLong()).isBetween(millis, millis + millis / 4);
    }

    @Test
    void oldPeriodsAreDroppedAndTotalsKept() {
        game.newPlayer().claim("tip").send().succeeded();
        awaitRollUp();
        game.sql().run("UPDATE counts SET period = period - interval '10 minutes' WHERE measure = 'REQUESTS'");
        assertThat(overview("").at("/total/requests").asInt()).isZero();
        assertThat(overview("?minutes=15").at("/total/requests").asInt()).isOne();

        game.sql().run("UPDATE counts SET period = period - interval '1 day'");
        await().until(() -> game.sql().number("SELECT count(*) FROM counts WHERE measure = 'REQUESTS'") == 0);
        assertThat(game.sql().number("SELECT count(*) FROM counts WHERE subject = 'tip'"))
                .isOne();
    }

    @Test
    void anotherRangeIsRefused() {
        assertThat(game.api().admin().get("/v1/overview?minutes=7").send().refused(400, "invalid-request"))
                .contains("5, 15, 60");
    }

    private static JsonNode overview(String query) {
        return game.api().staff("read").get("/v1/overview" + query).send().ok();
    }

    private static void awaitRollUp() {
        await().until(() -> game.sql().number("SELECT count(*) FROM count_log") == 0);
    }
}
