package io.grantline.system.inventory;

import static io.grantline.system.fixture.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Stack;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StackOperationsTest {
    @RegisterExtension
    static final Deployment game = new Deployment();

    private final Player player = game.newPlayer();

    @Test
    void aSplitMakesANewStackBesideTheOldOne() {
        Stack source = given("{potion: 10}").get(0);

        JsonNode result = player.split(source, 3).send().succeeded();

        List<Stack> stacks = player.stacks();
        assertThat(stacks)
                .containsExactly(
                        new Stack(stacks.get(0).id(), "potion", "bag", 3, 0),
                        new Stack(source.id(), "potion", "bag", 7, source.version() + 1));
        assertThat(Stack.allIn(result)).containsExactlyInAnyOrderElementsOf(stacks);
        assertThat(result.path("changes")).isEmpty();
    }

    @Test
    void aSplitRepeatedWithItsKeyMakesNoSecondStack() {
        Call split = player.split(given("{potion: 10}").get(0), 3);

        assertThat(split.send().succeeded()).isEqualTo(split.send().succeeded());
        assertThat(player.stacks()).extracting(Stack::quantity).containsExactly(3L, 7L);
    }

    @Test
    void aSplitMustLeaveSomethingOnBothSidesAndNeedsASlot() {
        List<Stack> before = given("{potion: 40}");

        player.split(before.get(0), 0).send().refused(400, "invalid-request");
        player.split(before.get(0), 10).send().failed(422, "invalid-split");
        player.split(before.get(0), 1).send().failed(409, "container-full");

        assertThat(player.stacks()).isEqualTo(before);
    }

    @Test
    void aMergeEmptiesTheSourceIntoTheTarget() {
        player.split(given("{potion: 10}").get(0), 3).send().succeeded();
        Stack source = player.stacks().get(1);
        Stack target = player.stacks().get(0);

        JsonNode result = player.merge(source, target).send().succeeded();

        assertThat(player.stacks())
                .containsExactly(new Stack(target.id(), "potion", "bag", 10, target.version() + 1))
                .isEqualTo(Stack.allIn(result));
        assertThat(result.path("removedStackIds")).isEqualTo(json("['%s']", source.id()));
        player.split(source, 1).send().failed(404, "stack-not-found");
    }

    @Test
    void aMergeThatCannotBeWholeChangesNothing() {
        List<Stack> before = given("{potion: 11, arrow: 20}");
        Stack onePotion = before.get(0);

        player.merge(onePotion, before.get(1)).send().failed(422, "stack-overflow");
        player.merge(onePotion, before.get(2)).send().failed(422, "stack-mismatch");
        player.merge(onePotion, onePotion).send().refused(400, "invalid-request");

        assertThat(player.stacks()).isEqualTo(before);
    }

    @Test
    void aMovedStackKeepsItsIdAndCannotMergeAcrossContainers() {
        player.split(given("{potion: 5}").get(0), 2).send().succeeded();
        Stack source = player.stacks().get(0);

        player.move(source, "bank").send().succeeded();

        List<Stack> stacks = player.stacks();
        assertThat(stacks.get(0)).isEqualTo(new Stack(source.id(), "potion", "bank", 2, source.version() + 1));
        player.merge(stacks.get(0), stacks.get(1)).send().failed(422, "stack-mismatch");
    }

    @Test
    void aMoveNeedsAFreeSlotUnlessTheStackIsAlreadyThere() {
        List<Stack> before = given("{pass: 2, potion: 5}");

        player.move(before.get(2), "bank").send().failed(409, "container-full");
        player.move(before.get(2), "attic").send().refused(422, "unknown-container");
        player.move(before.get(0), "bank").send().succeeded();

        assertThat(player.stacks()).isEqualTo(before);
    }

    @Test
    void checksRunInTheOrderFoundThenVersionsThenTheRest() {
        List<Stack> stacks = given("{potion: 1, arrow: 2}");
        Stack stale = stacks.get(0).atVersion(7);

        player.merge(stale, new Stack("missing", "potion", "bag", 1, 0)).send().failed(404, "stack-not-found");
        player.merge(stale, stacks.get(1)).send().failed(409, "version-conflict");
        player.merge(stacks.get(1), stale).send().failed(409, "version-conflict");
        player.split(stale, 99).send().failed(409, "version-conflict");
        player.move(stale, "bag").send().failed(409, "version-conflict");
    }

    @Test
    void anotherPlayersStackIsNotFound() {
        List<Stack> before = given("{potion: 5}");
        Stack theirs = before.get(0);
        Player other = game.newPlayer();

        other.split(theirs, 1).send().failed(404, "stack-not-found");
        other.move(theirs, "bank").send().failed(404, "stack-not-found");
        other.give("{potion: 1}");
        other.merge(theirs, other.stacks().get(0)).send().failed(404, "stack-not-found");
        other.merge(other.stacks().get(0), theirs).send().failed(404, "stack-not-found");

        assertThat(player.stacks()).isEqualTo(before);
    }

    private List<Stack> given(String items) {
        player.give(items);
        return player.stacks();
    }
}
