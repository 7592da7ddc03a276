package io.grantline.intake.player;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.grantline.economy.account.Draft;
import io.grantline.economy.catalog.Reward;
import io.grantline.economy.operation.Grants;
import io.grantline.economy.operation.Terms;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A claimable reward, and whether the player can claim it now. */
@JsonInclude(JsonInclude.Include.ALWAYS)
record Offer(
        String rewardId,
        Map<String, Long> gives,
        Map<String, Long> requires,
        @Nullable Instant closes,
        @Nullable Instant resetsAt,
        String status) {
    private static final String PENDING_CLAIMS = """
            SELECT (SELECT input ->> 'rewardId' FROM requests
                    WHERE player_id = queue.player_id AND request_id = queue.request_id AND operation = 'claim')
            FROM queue WHERE player_id = ?
            """;

    static List<Offer> list(Prospects prospects) {
        Terms terms = prospects.terms();
        List<Reward> rewards =
                prospects.page(terms.catalog().rewards(), reward -> reward.claimable() && prospects.shows(reward));
        Supplier<List<String>> pending = prospects
                .session()
                .query(
                        PENDING_CLAIMS,
                        row -> requireNonNullElse(row.getString(1), ""),
                        prospects.call().playerId());
        Draft draft = prospects.draft(needs -> rewards.forEach(reward -> Grants.declare(needs, reward, terms)));
        Set<String> pendingRewards = Set.copyOf(pending.get());
        return rewards.stream()
                .map(reward -> new Offer(
                        reward.id(),
                        reward.gives(),
                        reward.requires(),
                        reward.closes(),
                        reward.periodAt(terms.at()).resetsAt(),
                        prospects.status(draft, reward, pendingRewards.contains(reward.id()))))
                .toList();
    }
}
