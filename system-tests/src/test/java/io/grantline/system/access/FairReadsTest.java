package io.grantline.system.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Event;
import io.grantline.system.fixture.OpenTransaction;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Reply;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FairReadsTest {
    @RegisterExtension
    static final Deployment game = new Deployment().workers(0);

    /** A lock on the ledger makes its reads as slow as any can be. */
    @Test
    void onePlayersSlowReadsHoldUpNobodyElse() {
        Player noisy = game.newPlayer();
        Player other = game.newPlayer();
        List<CompletableFuture<Reply>> slow;
        try (var outsider = new OpenTransaction(game.sql())) {
            outsider.run("LOCK TABLE transactions");
            slow = Stream.generate(noisy.get("transactions")::sendAsync)
                    .limit(64)
                    .toList();
            await().until(() -> blockedReads() > 0);

            other.inventory();
            noisy.asStaff("read").inventory();
            Event.of("login", other.id()).post(game.api()).send().expect(202);

            assertThat(blockedReads()).isLessThanOrEqualTo(1);
        }
        assertThat(slow.stream().map(call -> call.join().status())).isSubsetOf(200, 503);
    }

    private static long blockedReads() {
        return game.sql().number("""
                SELECT count(*) FROM pg_locks JOIN pg_database ON database = pg_database.oid
                WHERE datname = current_database() AND relation = 'transactions'::regclass AND NOT granted
                """);
    }
}
