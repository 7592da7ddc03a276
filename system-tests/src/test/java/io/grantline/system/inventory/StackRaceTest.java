package io.grantline.system.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Crowd;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Reply;
import io.grantline.system.fixture.Stack;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StackRaceTest {
    @RegisterExtension
    static final Deployment game = new Deployment().intakes(2).workers(2);

    private final Player player = game.newPlayer();

    @RepeatedTest(3)
    void ofTwoSplitsOfOneVersionOneSucceeds() {
        player.give("{arrow: 50}");
        Stack stack = player.stacks().get(0);

        assertThat(race(player.split(stack, 10), player.split(stack, 10)))
                .containsExactlyInAnyOrder("SUCCEEDED", "version-conflict");
        assertThat(player.stacks()).extracting(Stack::quantity).containsExactly(10L, 40L);
    }

    @RepeatedTest(3)
    void ofASplitAndAMergeOfOneStackOneWins() {
        List<Stack> stacks = threeStacks();

        assertThat(race(player.split(stacks.get(0), 1), player.merge(stacks.get(0), stacks.get(1))))
                .isIn(List.of("SUCCEEDED", "version-conflict"), List.of("stack-not-found", "SUCCEEDED"));
        assertThat(total(player.stacks(), "arrow")).isEqualTo(50);
    }

    @RepeatedTest(3)
    void ofTwoMergesIntoOneTargetOneWins() {
        List<Stack> stacks = threeStacks();

        assertThat(race(player.merge(stacks.get(0), stacks.get(2)), player.merge(stacks.get(1), stacks.get(2))))
                .containsExactlyInAnyOrder("SUCCEEDED", "version-conflict");
        assertThat(player.stacks()).hasSize(2);
        assertThat(total(player.stacks(), "arrow")).isEqualTo(50);
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2})
    void randomOperationsFromManyClientsConserveEveryItem(long seed) throws Exception {
        player.give("{arrow: 40, potion: 9}");
        List<Callable<Set<String>>> clients = IntStream.range(0, 6)
                .<Callable<Set<String>>>mapToObj(
                        i -> () -> play(game.api(i).player(player.id()), new Random(seed * 100 + i)))
                .toList();

        var outcomes = new HashSet<String>();
        var threads = Executors.newFixedThreadPool(clients.size());
        try {
            for (Future<Set<String>> client : threads.invokeAll(clients)) {
                outcomes.addAll(client.get());
            }
        } finally {
            threads.shutdownNow();
        }

        assertThat(outcomes).contains("SUCCEEDED", "version-conflict").doesNotContain("PENDING", "internal-error");
    }

    /** Checks every inventory that one client sees between its moves, and returns the outcomes that it met. */
    private static Set<String> play(Player client, Random random) {
        var outcomes = new HashSet<String>();
        var versions = new HashMap<String, Long>();
        for (int turn = 0; turn < 30; turn++) {
            List<Stack> stacks = client.stacks();
            assertThat(total(stacks, "arrow")).isEqualTo(40);
            assertThat(total(stacks, "potion")).isEqualTo(9);
            for (Stack stack : stacks) {
                assertThat(stack.quantity()).isPositive();
                assertThat(stack.version()).isGreaterThanOrEqualTo(versions.getOrDefault(stack.id(), 0L));
                versions.put(stack.id(), stack.version());
            }
            var shuffled = new ArrayList<>(stacks);
            Collections.shuffle(shuffled, random);
            Call call = switch (random.nextInt(4)) {
                case 0 -> client.split(shuffled.get(0), 1 + random.nextInt(8));
                case 1 -> client.move(shuffled.get(0), random.nextBoolean() ? "bag" : "bank");
                default -> client.merge(shuffled.get(0), shuffled.get(1));
            };
            outcomes.add(call.send().outcome());
        }
        return outcomes;
    }

    private List<Stack> threeStacks() {
        player.give("{arrow: 50}");
        player.split(player.stacks().get(0), 5).send().succeeded();
        player.split(player.stacks().get(1), 10).send().succeeded();
        return player.stacks();
    }

    private static List<String> race(Call one, Call other) {
        return Crowd.send(one, other.via(game.api(1))).stream()
                .map(Reply::outcome)
                .toList();
    }

    private static long total(List<Stack> stacks, String item) {
        return stacks.stream()
                .filter(stack -> stack.item().equals(item))
                .mapToLong(Stack::quantity)
                .sum();
    }
}
