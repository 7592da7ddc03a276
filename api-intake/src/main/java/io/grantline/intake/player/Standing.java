package io.grantline.intake.player;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.grantline.economy.account.Decision;
import io.grantline.economy.account.Draft;
import io.grantline.economy.catalog.Campaign;
import io.grantline.economy.catalog.Catalog;
import io.grantline.economy.catalog.Reward;
import io.grantline.economy.operation.CampaignMatch;
import io.grantline.economy.operation.Terms;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How far along a campaign the player is, in the period that runs now. */
@JsonInclude(JsonInclude.Include.ALWAYS)
record Standing(
        String campaign,
        String rewardId,
        Map<String, Long> gives,
        Map<String, Long> requires,
        Decision.Progress progress,
        @Nullable Instant closes,
        @Nullable Instant resetsAt,
        String status) {
    static List<Standing> list(Prospects prospects) {
        Catalog catalog = prospects.catalog();
        List<Campaign> campaigns =
                prospects.page(catalog.campaigns(), campaign -> prospects.shows(catalog.reward(campaign.reward())));
        Draft draft = prospects.draft(
                needs -> campaigns.forEach(campaign -> CampaignMatch.declare(needs, campaign, prospects.terms())));
        return campaigns.stream()
                .map(campaign -> of(campaign, draft, prospects))
                .toList();
    }

    private static Standing of(Campaign campaign, Draft draft, Prospects prospects) {
        Terms terms = prospects.terms();
        Reward reward = terms.catalog().reward(campaign.reward());
        return new Standing(
                campaign.id(),
                reward.id(),
                reward.gives(),
                reward.requires(),
                new Decision.Progress(CampaignMatch.matchesSoFar(draft.account(), campaign, terms), campaign.count()),
                reward.closes(),
                reward.periodAt(terms.at()).resetsAt(),
                prospects.status(draft, reward, false));
    }
}
