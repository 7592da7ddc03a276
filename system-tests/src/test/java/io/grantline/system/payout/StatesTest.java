package io.grantline.system.payout;

import static io.grantline.system.payout.Payout.file;
import static io.grantline.system.payout.Payout.ready;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Reply;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No worker runs, so a payout stays in the state that an action leaves it in. */
class StatesTest {
    @RegisterExtension
    static final Deployment game = new Deployment().catalog(Payout.CATALOG).workers(0);

    @ParameterizedTest
    @CsvSource({
        "start start,              RUNNING",
        "start pause pause,        PAUSED",
        "start pause start,        RUNNING",
        "cancel cancel,            CANCELLED",
        "start cancel,             CANCELLED",
        "start pause cancel,       CANCELLED",
        "revoke revoke,            REVOK",
        "start revoke,             REVOK",
        "start pause revoke,       REVOK",
        "start cancel revoke,      REVOK",
        "revoke?dryRun=true,       READY",
        "cancel start,             invalid-state",
        "cancel pause,             invalid-state",
        "revoke start,             invalid-state",
        "revoke pause,             invalid-state",
        "revoke cancel,            invalid-state",
        "revoke revoke?debt=true,  invalid-state",
        "revoke?dryrun=true,       invalid-request"
    })
    void actionsFollowTheState(String actions, String last) {
        Payout payout = ready(game, "reward=gift", file(game.newPlayer()));

        List<Reply> replies = Stream.of(actions.split(" ")).map(payout::send).toList();

        replies.subList(0, replies.size() - 1).forEach(Reply::ok);
        assertThat(replies.get(replies.size() - 1).outcome()).startsWith(last);
    }
}
