package io.grantline.system.inventory;

import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Stack;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class InboxTest {
    @RegisterExtension
    static final Deployment game = new Deployment();

    private final Player player = game.newPlayer();

    @Test
    void anUnseenPlayerHoldsNothing() {
        assertThat(player.inventory())
                .isEqualTo(json("{stacks: [], inbox: {}, containers: {bag: {slots: 4}, bank: {slots: 2}}}"));
        assertThat(player.balances()).isEmpty();
    }

    @Test
    void givenItemsTopUpStacksThenOpenSlotsThenWaitInTheInbox() {
        Stack first = Stack.allIn(player.give("{potion: 4}")).get(0);

        JsonNode result = player.give("{potion: 43}");

        assertThat(Stack.allIn(result))
                .hasSize(4)
                .contains(new Stack(first.id(), "potion", "bag", 10, first.version() + 1));
        assertThat(result.path("changes")).isEqualTo(json("{potion: 43}"));
        assertThat(result.path("inbox"))
                .isEqualTo(json("{potion: 7}"))
                .isEqualTo(player.inventory().path("inbox"));
    }

    @Test
    void onlyStacksInTheItemsOwnContainerAreToppedUp() {
        player.move(Stack.allIn(player.give("{potion: 4}")).get(0), "bank")
                .send()
                .succeeded();

        player.give("{potion: 1}");

        assertThat(player.stacks())
                .extracting(Stack::container, Stack::quantity)
                .containsExactly(tuple("bag", 1L), tuple("bank", 4L));
    }

    @Test
    void theLargestAmountWaitsInTheInboxAndNoMoreFits() {
        assertThat(player.give("{potion: 9007199254740991}").path("inbox"))
                .isEqualTo(json("{potion: 9007199254740951}"));

        player.adjust("{potion: 41}").send().failed(409, "balance-cap");
    }

    @Test
    void collectTakesAsMuchAsNowFits() {
        player.collect("potion").send().failed(409, "insufficient-assets");
        player.give("{potion: 55}");
        player.collect("potion").send().failed(409, "container-full");
        player.move(player.stacks().get(0), "bank").send().succeeded();

        JsonNode result = player.collect("potion").send().succeeded();

        assertThat(result.path("inbox")).isEqualTo(json("{potion: 5}"));
        assertThat(result.path("changes")).isEmpty();
        assertThat(player.stacks()).hasSize(5);
    }

    @Test
    void onlyItemsCanBeCollected() {
        player.collect("dragon").send().refused(422, "unknown-asset");
        player.collect("coin").send().refused(422, "unknown-asset");
    }

    @Test
    void itemsAreTakenFromTheInboxThenFromTheSmallestStack() {
        player.give("{potion: 45}");

        assertThat(player.give("{potion: -8}").path("inbox")).isEqualTo(json("{potion: 0}"));
        assertThat(player.inventory().path("inbox")).isEmpty();
        Stack smallest = player.stacks().get(0);
        assertThat(smallest.quantity()).isEqualTo(7);

        assertThat(player.give("{potion: -9}").path("removedStackIds")).isEqualTo(json("['%s']", smallest.id()));
        player.adjust("{potion: -29}").send().failed(409, "insufficient-assets");
        assertThat(player.stacks()).extracting(Stack::quantity).containsExactly(8L, 10L, 10L);
    }

    @Test
    void theInboxCountsAsHeld() {
        player.give("{potion: 20}");
        player.stacks().forEach(stack -> player.move(stack, "bank").send().succeeded());

        assertThat(player.give("{pass: 1, xp: 300}").path("inbox")).isEqualTo(json("{pass: 1}"));

        player.claim("premium-tier").send().succeeded();
    }
}
