package io.grantline.intake.payout;

import static io.vertx.core.http.HttpMethod.GET;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.grantline.intake.auth.Scope;
import io.grantline.intake.http.Api;
import io.grantline.intake.http.Paging;
import io.grantline.shared.payout.Payout;
import io.grantline.shared.payout.PayoutRow;
import io.grantline.shared.payout.PayoutState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The call that lists one player's rows in every payout. */
final class PlayerPayoutRoutes {
    /** More than one player can have in one payout, so a payout's id and a row's place make one cursor. */
    private static final int PLACES_PER_PAYOUT = 1_000;

    record Item(
            @JsonIgnore long cursor,
            String payoutId,
            PayoutState state,
            @Nullable String reason,
            Instant createdAt,
            long line,
            String rewardId,
            String outcome,
            @Nullable Boolean parked,
            String detail) {
        Item(long cursor, Payout payout, PayoutRow row) {
            this(
                    cursor,
                    payout.publicId(),
                    payout.state(),
                    payout.reason(),
                    payout.createdAt(),
                    row.line(),
                    row.rewardId(),
                    row.outcome(),
                    payout.isParked(row) ? true : null,
                    row.shownDetail());
        }
    }

    private final PayoutRows rows;

    PlayerPayoutRoutes(PayoutRows rows) {
        this.rows = rows;
    }

    void addTo(Api api) {
        api.forStaff(GET, "/v1/players/:playerId/payouts", Scope.READ, call -> {
            Paging paging = call.paging();
            return call.blocking(() -> paging.reply(list(call.playerId(), paging), Item::cursor));
        });
    }

    private List<Item> list(String playerId, Paging paging) {
        List<Item> items = new ArrayList<>();
        // One payout more than rows, since the one at the cursor may have none left.
        for (Payout payout : rows.payoutsOf(playerId, paging.below() / PLACES_PER_PAYOUT, paging.rowsToFetch() + 1)) {
            if (items.size() >= paging.rowsToFetch()) {
                break;
            }
            long cursor = (payout.payoutId() + 1) * PLACES_PER_PAYOUT;
            for (PayoutRow row : rows.ofPlayer(payout.payoutId(), playerId)) {
                if (--cursor < paging.below()) {
                    items.add(new Item(cursor, payout, row));
                }
            }
        }
        return items;
    }
}
