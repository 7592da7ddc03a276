package io.grantline.intake.player;

import io.grantline.economy.account.Account;
import io.grantline.economy.account.Draft;
import io.grantline.economy.account.Needs;
import io.grantline.economy.catalog.Catalog;
import io.grantline.economy.catalog.Reward;
import io.grantline.economy.operation.Grants;
import io.grantline.economy.operation.Terms;
import io.grantline.economy.problem.Code;
import io.grantline.economy.problem.Problem;
import io.grantline.intake.http.Call;
import io.grantline.intake.http.Paging;
import io.grantline.shared.account.AccountLoader;
import io.grantline.shared.account.SupplyCounts;
import io.grantline.shared.db.Session;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One call's view of what a player could get, judged by the same rules as a grant. */
record Prospects(Session session, Call call, Paging paging, Terms terms, Map<String, Account> accounts) {
    Catalog catalog() {
        return terms.catalog();
    }

    /** Only staff see a reward before it opens. */
    boolean shows(Reward reward) {
        return call.isStaff() || reward.hasOpened(terms.at());
    }

    <T> List<T> page(Map<String, T> all, Predicate<T> shown) {
        return paging.pastCursor(all).filter(shown).limit(paging.rowsToFetch()).toList();
    }

    /** The player's account, with everything that {@code declare} names loaded. */
    Draft draft(Consumer<Needs> declare) {
        AccountLoader loader = new AccountLoader(accounts);
        declare.accept(loader.needsOf(call.playerId()));
        loader.load(session, catalog());
        return new Draft(
                loader.account(call.playerId()),
                catalog(),
                SupplyCounts.read(session, loader.rewardsWithSupplyAtStake()));
    }

    String status(Draft draft, Reward reward, boolean pending) {
        Problem obstacle = Grants.obstacle(draft, reward, terms.at());
        if (obstacle != null && obstacle.code() == Code.ALREADY_CLAIMED) {
            return obstacle.code().text();
        }
        if (pending) {
            return "pending";
        }
        if (!reward.isOpen(terms.at())) {
            return Code.REWARD_CLOSED.text();
        }
        return obstacle == null ? "available" : obstacle.code().text();
    }
}
