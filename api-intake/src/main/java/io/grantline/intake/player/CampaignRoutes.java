package io.grantline.intake.player;

import static io.vertx.core.http.HttpMethod.GET;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.grantline.economy.account.Account;
import io.grantline.economy.account.Decision;
import io.grantline.economy.account.Draft;
import io.grantline.economy.account.Supplies;
import io.grantline.economy.catalog.Campaign;
import io.grantline.economy.catalog.Catalog;
import io.grantline.economy.catalog.Reward;
import io.grantline.economy.operation.CampaignMatch;
import io.grantline.economy.operation.Terms;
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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The call that tells a player how far along each campaign is, in the period that runs now. */
public final class CampaignRoutes {
    @JsonInclude(JsonInclude.Include.ALWAYS)
    record Standing(
            String campaign,
            String rewardId,
            Map<String, Long> gives,
            Map<String, Long> requires,
            Decision.Progress progress,
            @Nullable Instant closes,
            @Nullable Instant resetsAt,
            String status) {}

    private final Database database;
    private final CatalogStore catalogs;
    private final Clock clock;

    public CampaignRoutes(Database database, CatalogStore catalogs, Clock clock) {
        this.database = database;
        this.catalogs = catalogs;
        this.clock = clock;
    }

    public void addTo(Api api) {
        api.forPlayer(GET, "/campaigns", call -> {
            Paging paging = Paging.of(call.query("limit", "after"));
            return call.blocking(() -> paging.reply(
                    database.transact(Pace.SNAPSHOT, session -> standings(session, call, paging)),
                    Standing::campaign,
                    standing -> standing));
        });
    }

    private List<Standing> standings(Session session, Call call, Paging paging) {
        Supplier<Map<String, Account>> accounts = Players.read(session, List.of(call.playerId()));
        Catalog catalog = catalogs.newest(session).get().catalog();
        Terms terms = new Terms(catalog, clock.instant());
        List<Campaign> campaigns = paging.pastCursor(catalog.campaigns())
                .filter(campaign ->
                        call.isStaff() || catalog.reward(campaign.reward()).hasOpened(terms.at()))
                .limit(paging.rowsToFetch())
                .toList();

        AccountLoader loader = new AccountLoader(accounts.get());
        campaigns.forEach(campaign -> CampaignMatch.declare(loader.needsOf(call.playerId()), campaign, terms));
        loader.load(session, catalog);
        Supplies supplies = SupplyCounts.read(session, loader.rewardsWithSupplyAtStake());
        return campaigns.stream()
                .map(campaign ->
                        standing(campaign, new Draft(loader.account(call.playerId()), catalog, supplies), terms))
                .toList();
    }

    private static Standing standing(Campaign campaign, Draft draft, Terms terms) {
        Reward reward = terms.catalog().reward(campaign.reward());
        return new Standing(
                campaign.id(),
                reward.id(),
                reward.gives(),
                reward.requires(),
                new Decision.Progress(CampaignMatch.matchesSoFar(draft.account(), campaign, terms), campaign.count()),
                reward.closes(),
                reward.periodAt(terms.at()).resetsAt(),
                RewardRoutes.status(draft, reward, terms.at(), false));
    }
}
