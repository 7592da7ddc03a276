package io.grantline.economy.operation;

import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.economy.Id;
import io.grantline.economy.IdFormat;
import io.grantline.economy.account.Account;
import io.grantline.economy.account.Stack;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random operations give the outcomes and totals of the model, and keep every stack sound. */
class RulesPropertyTest {
    private static final List<String> ASSETS = List.of("coin", "gem", "xp", "potion", "arrow");

    @Property(seed = "20270102", tries = 200)
    void theRulesAgreeWithTheModel(@ForAll Random random) {
        Game game = new Game();
        Model model = new Model();
        for (int step = 0; step < 150; step++) {
            Map<String, Stack> before = Map.copyOf(game.account.stacks());
            switch (random.nextInt(5)) {
                case 0 -> claim(game, model, random);
                case 1 -> adjust(game, model, random);
                case 2 -> revoke(game, model, random);
                default -> rearrange(game, model, random);
            }
            assertThat(totals(game.account)).isEqualTo(model.held);
            checkStacks(before, game.stacks());
        }
    }

    private static void claim(Game game, Model model, Random random) {
        String reward = pick(List.copyOf(Game.CATALOG.rewards().keySet()), random);
        int day = random.nextInt(3);
        assertThat(Game.codeOf(game.apply(Game.claim(reward), Game.NOON.plus(Duration.ofDays(day)))))
                .isEqualTo(model.claim(reward, day));
    }

    private static void adjust(Game game, Model model, Random random) {
        Map<String, Long> changes = new TreeMap<>();
        for (int i = random.nextInt(2); i < 2; i++) {
            changes.put(pick(ASSETS, random), (1L + random.nextInt(25)) * (random.nextBoolean() ? 1 : -1));
        }
        assertThat(game.outcomeOf(Game.adjustment(changes))).isEqualTo(model.adjust(changes));
    }

    private static void revoke(Game game, Model model, Random random) {
        int number = 1 + random.nextInt(model.transactions() + 1);
        boolean fromLostPast = random.nextInt(8) == 0;
        var id = new Id(number, fromLostPast ? random.nextInt(2) : Game.NONCE);
        Revoke revoke = new Revoke(IdFormat.TRANSACTION.format(1, id), random.nextBoolean(), random.nextBoolean());
        assertThat(game.outcomeOf(revoke))
                .isEqualTo(
                        fromLostPast ? "transaction-not-found" : model.revoke(number, revoke.debt(), revoke.reopen()));
    }

    private static void rearrange(Game game, Model model, Random random) {
        if (game.stacks().isEmpty()) {
            return;
        }
        Stack source = pick(game.stacks(), random);
        Stack target = pick(game.stacks(), random);
        boolean stale = random.nextInt(8) == 0;
        long version = source.version() + (stale ? 1 : 0);
        Operation operation = switch (random.nextInt(4)) {
            case 0 -> new Split(source.stackId(), 1L + random.nextInt(6), version);
            case 1 -> new Move(source.stackId(), random.nextBoolean() ? "bag" : "bank", version);
            default ->
                source.equals(target)
                        ? new Collect(source.item())
                        : new Merge(source.stackId(), target.stackId(), version, target.version());
        };
        String outcome = game.outcomeOf(operation);
        assertThat(outcome.equals("version-conflict")).isEqualTo(stale && !(operation instanceof Collect));
        if (outcome.equals("ok")) {
            model.rearranged();
        }
    }

    private static void checkStacks(Map<String, Stack> before, List<Stack> after) {
        for (Stack stack : after) {
            Stack old = before.get(stack.stackId());
            assertThat(stack.quantity()).isBetween(1L, stack.maxStack());
            assertThat(stack.version()).isEqualTo(old == null ? 0 : old.version() + (old.equals(stack) ? 0 : 1));
            assertThat(after.stream().filter(other -> other.container().equals(stack.container())))
                    .hasSizeLessThanOrEqualTo(Game.CATALOG.slots(stack.container()));
        }
    }

    private static Map<String, Long> totals(Account account) {
        Map<String, Long> totals = new TreeMap<>(account.balances());
        totals.putAll(account.inbox());
        account.stacks().values().forEach(stack -> totals.merge(stack.item(), stack.quantity(), Long::sum));
        return totals;
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
