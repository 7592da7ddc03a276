package io.grantline.intake.player;

import static io.vertx.core.http.HttpMethod.GET;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.grantline.economy.account.Account;
import io.grantline.economy.account.Draft;
import io.grantline.economy.catalog.Reward;
import io.grantline.economy.operation.Grants;
import io.grantline.economy.operation.Terms;
import io.grantline.economy.problem.Code;
import io.grantline.economy.problem.Problem;
import io.grantline.intake.http.Api;
import io.grantline.intake.http.Call;
import io.grantline.intake.http.Paging;
import io.grantline.shared.account.AccountLoader;
import io.grantline.shared.account.Players;
import io.grantline.shared.account.SupplyCounts;
import io.grantline.shared.catalog.CatalogStore;
import io.grantline.shared.db.Database;
import io.grantline.shared.db.Pace;
import io.grantline.shared.db.Session;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The call that tells a player which rewards can be claimed now, judged by the same rules as a claim. */
public final class RewardRoutes {
    private static final String PENDING_CLAIMS = """
            SELECT (SELECT input ->> 'rewardId' FROM requests
                    WHERE player_id = queue.player_id AND request_id = queue.request_id AND operation = 'claim')
            FROM queue WHERE player_id = ?
            """;

    @JsonInclude(JsonInclude.Include.ALWAYS)
    record Offer(
            String rewardId,
            Map<String, Long> gives,
            Map<String, Long> requires,
            @Nullable Instant closes,
            @Nullable Instant resetsAt,
            String status) {}

    private final Database database;
    private final CatalogStore catalogs;
    private final Clock clock;

    public RewardRoutes(Database database, CatalogStore catalogs, Clock clock) {
        this.database = database;
        this.catalogs = catalogs;
        this.clock = clock;
    }

    public void addTo(Api api) {
        api.forPlayer(GET, "/rewards", call -> {
            Paging paging = Paging.of(call.query("limit", "after"));
            return call.blocking(() -> paging.reply(
                    database.transact(Pace.SNAPSHOT, session -> offers(session, call, paging)),
                    Offer::rewardId,
                    offer -> offer));
        });
    }

    private List<Offer> offers(Session session, Call call, Paging paging) {
        String playerId = call.playerId();
        Supplier<Map<String, Account>> accounts = Players.read(session, List.of(playerId));
        Supplier<List<String>> pending =
                session.query(PENDING_CLAIMS, row -> requireNonNullElse(row.getString(1), ""), playerId);
        Terms terms = new Terms(catalogs.newest(session).get().catalog(), clock.instant());
        List<Reward> rewards = paging.pastCursor(terms.catalog().rewards())
                .filter(reward -> reward.claimable() && (call.isStaff() || reward.hasOpened(terms.at())))
                .limit(paging.rowsToFetch())
                .toList();

        AccountLoader loader = new AccountLoader(accounts.get());
        rewards.forEach(reward -> Grants.declare(loader.needsOf(playerId), reward, terms));
        loader.load(session, terms.catalog());
        Draft draft = new Draft(
                loader.account(playerId),
                terms.catalog(),
                SupplyCounts.read(session, loader.rewardsWithSupplyAtStake()));
        Set<String> pendingRewards = Set.copyOf(pending.get());
        return rewards.stream()
                .map(reward -> new Offer(
                        reward.id(),
                        reward.gives(),
                        reward.requires(),
                        reward.closes(),
                        reward.periodAt(terms.at()).resetsAt(),
                        status(draft, reward, terms.at(), pendingRewards.contains(reward.id()))))
                .toList();
    }

    static String status(Draft draft, Reward reward, Instant now, boolean pending) {
        Problem obstacle = Grants.obstacle(draft, reward, now);
        if (obstacle != null && obstacle.code() == Code.ALREADY_CLAIMED) {
            return obstacle.code().text();
        }
        if (pending) {
            return "pending";
        }
        if (!reward.isOpen(now)) {
            return Code.REWARD_CLOSED.text();
        }
        return obstacle == null ? "available" : obstacle.code().text();
    }
}
