package io.grantline.intake.payout;

import static io.vertx.core.http.HttpMethod.GET;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.grantline.economy.PlayerIds;
import io.grantline.economy.problem.Code;
import io.grantline.intake.auth.Scope;
import io.grantline.intake.http.Api;
import io.grantline.intake.http.Call;
import io.grantline.intake.http.Paging;
import io.grantline.intake.http.Query;
import io.grantline.intake.http.Reply;
import io.grantline.shared.payout.Line;
import io.grantline.shared.payout.Payout;
import io.grantline.shared.payout.PayoutState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The calls that show what became of payouts' rows: all of one payout's, or all of one player's. */
final class RowRoutes {
    private static final List<String> OUTCOMES = Stream.concat(
                    Stream.of(Line.PENDING, Line.GRANTED, Line.REVOKED, Line.INVALID),
                    Stream.of(
                                    Code.ALREADY_CLAIMED,
                                    Code.SOLD_OUT,
                                    Code.NOT_ELIGIBLE,
                                    Code.BALANCE_CAP,
                                    Code.INTERNAL_ERROR)
                            .map(Code::text))
            .toList();

    /** More than one player can have in one payout, so a payout's id and a row's place make one cursor. */
    private static final int PLACES_PER_PAYOUT = 1_000;

    record PlayerRow(
            @JsonIgnore long cursor,
            String payoutId,
            PayoutState state,
            @Nullable String reason,
            Instant createdAt,
            long line,
            String rewardId,
            String outcome,
            String detail) {}

    private final PayoutStore payouts;
    private final PayoutLines lines;

    RowRoutes(PayoutStore payouts, PayoutLines lines) {
        this.payouts = payouts;
        this.lines = lines;
    }

    void addTo(Api api) {
        api.forStaff(GET, "/v1/payouts/:payoutId/rows", Scope.READ, this::export);
        api.forStaff(GET, "/v1/players/:playerId/payouts", Scope.READ, call -> {
            Paging paging = Paging.of(call.query("limit", "after"));
            return call.blocking(
                    () -> paging.reply(rowsOfPlayer(call.playerId(), paging), PlayerRow::cursor, row -> row));
        });
    }

    private CompletableFuture<Reply> export(Call call) {
        Query query = call.query("outcome", "player");
        String outcome = query.choice("outcome", OUTCOMES);
        String player = query.text("player");
        Supplier<Reply> export = () -> {
            long payoutId = payouts.get(PayoutRoutes.payoutId(call)).payoutId();
            return call.stream(RowsCsv.CONTENT_TYPE, out -> write(payoutId, outcome, player, new RowsCsv(out)));
        };
        return player == null ? call.lengthy(export) : call.blocking(export);
    }

    private void write(long payoutId, @Nullable String outcome, @Nullable String player, RowsCsv csv) {
        Consumer<Line> filtered = line -> {
            if (outcome == null || outcome.equals(line.outcome())) {
                csv.write(line);
            }
        };
        if (player != null) {
            lines.ofPlayer(payoutId, requireNonNullElse(PlayerIds.normalise(player), player))
                    .forEach(filtered);
        } else {
            if (!Line.INVALID.equals(outcome)) {
                lines.forEachChunk(payoutId, chunk -> chunk.lines().forEach(filtered));
            }
            lines.forEachBadRow(payoutId, filtered);
        }
        csv.finish();
    }

    private List<PlayerRow> rowsOfPlayer(String playerId, Paging paging) {
        List<PlayerRow> rows = new ArrayList<>();
        // One payout more than rows, since the one at the cursor may have none left.
        for (Payout payout : lines.payoutsOf(playerId, paging.below() / PLACES_PER_PAYOUT, paging.rowsToFetch() + 1)) {
            long cursor = (payout.payoutId() + 1) * PLACES_PER_PAYOUT;
            for (Line line : rows.size() < paging.rowsToFetch()
                    ? lines.ofPlayer(payout.payoutId(), playerId)
                    : List.<Line>of()) {
                if (--cursor < paging.below()) {
                    rows.add(new PlayerRow(
                            cursor,
                            payout.publicId(),
                            payout.state(),
                            payout.reason(),
                            payout.createdAt(),
                            line.line(),
                            line.rewardId(),
                            line.outcome(),
                            line.shownDetail()));
                }
            }
        }
        return rows;
    }
}
