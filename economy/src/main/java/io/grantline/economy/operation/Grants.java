package io.grantline.economy.operation;

import io.grantline.economy.account.Account;
import io.grantline.economy.account.Decision;
import io.grantline.economy.account.Draft;
import io.grantline.economy.account.Needs;
import io.grantline.economy.account.RewardPeriod;
import io.grantline.economy.account.Tally;
import io.grantline.economy.catalog.Limit;
import io.grantline.economy.catalog.Reward;
import io.grantline.economy.problem.Code;
import io.grantline.economy.problem.Problem;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rules of a reward, which every route to it shares. */
public final class Grants {
    private Grants() {}

    public static void declare(Needs needs, Reward reward, Terms terms) {
        declareLimit(needs, reward, terms.at());
        if (terms.catalog().countsGrantsOf(reward)) {
            needs.supplies().add(reward.id());
        }
        if (terms.catalog().hasItemAmong(reward.gives().keySet())
                || terms.catalog().hasItemAmong(reward.requires().keySet())) {
            needs.needStacks();
        }
    }

    /** Names only what {@link #isAtLimit} reads. */
    public static void declareLimit(Needs needs, Reward reward, Instant at) {
        if (reward.limit() != null) {
            needs.periods().add(periodOf(reward, at));
        }
    }

    public static boolean isAtLimit(Account account, Reward reward, Instant at) {
        Limit limit = reward.limit();
        return limit != null && account.history().grantsIn(periodOf(reward, at)) >= limit.count();
    }

    /** Gives the reward whole, or nothing at all. */
    static Decision grant(Draft draft, Reward reward, Instant at) {
        Problem problem = obstacle(draft, reward, at);
        if (problem == null) {
            problem = draft.give(reward.gives());
        }
        return problem == null ? draft.finish(new Tally(reward.id(), at, 1), null) : new Decision.Refusal(problem);
    }

    /** The first of limit, supply and requirements that keeps the player from the reward, or null. */
    public static @Nullable Problem obstacle(Draft draft, Reward reward, Instant at) {
        if (isAtLimit(draft.account(), reward, at)) {
            Instant reset = reward.periodAt(at).resetsAt();
            return Code.ALREADY_CLAIMED.problem("The player has had " + reward.id() + " as often as its limit allows. "
                    + (reset == null ? "The limit never resets." : "The limit resets at " + reset + "."));
        }
        if (draft.supplies().isSoldOut(reward.id())) {
            return Code.SOLD_OUT.problem("The whole supply of " + reward.id() + " has been given out.");
        }
        for (Map.Entry<String, Long> required : reward.requires().entrySet()) {
            long held = draft.held(required.getKey());
            if (held < required.getValue()) {
                return Code.NOT_ELIGIBLE.problem(
                        reward.id() + " requires " + required.getValue() + " " + required.getKey()
                                + ", and the player holds " + held + ". Once that is met, ask again with a new key.");
            }
        }
        return null;
    }

    private static RewardPeriod periodOf(Reward reward, Instant at) {
        return new RewardPeriod(reward.id(), reward.periodAt(at));
    }
}
