package io.grantline.intake.payout;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.grantline.shared.payout.Payout;
import io.grantline.shared.payout.PayoutProgress;
import io.grantline.shared.payout.PayoutState;
import io.grantline.shared.payout.Summary;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A payout in the API. What concerns a revocation is there only for a revoked payout, or in a preview. */
record PayoutDocument(
        String payoutId,
        PayoutState state,
        @Nullable Boolean parked,
        Instant createdAt,
        @Nullable Instant startedAt,
        String actor,
        @Nullable String reason,
        boolean recordOnly,
        int catalogVersion,
        @Nullable String sameAs,
        @JsonUnwrapped Summary summary,
        Map<String, Long> paid,
        Map<String, Long> outcomes,
        @JsonUnwrapped Payout.@Nullable RevocationOptions revocation,
        @Nullable Map<String, Long> recovered,
        @Nullable Map<String, Long> recoverable,
        @Nullable Map<String, Long> shortfall) {

    static PayoutDocument of(Payout payout, @Nullable String sameAs) {
        return of(
                payout,
                sameAs,
                null,
                payout.revocation() == null ? null : payout.progress().shortfall());
    }

    /** Takes what revoking the remaining rows would do. Its shortfall adds to any that there is already. */
    static PayoutDocument preview(Payout payout, @Nullable String sameAs, PayoutProgress preview) {
        Map<String, Long> shortfall = new TreeMap<>(payout.progress().shortfall());
        preview.shortfall().forEach((asset, amount) -> shortfall.merge(asset, amount, Long::sum));
        return of(payout, sameAs, preview.recovered(), shortfall);
    }

    private static PayoutDocument of(
            Payout payout,
            @Nullable String sameAs,
            @Nullable Map<String, Long> recoverable,
            @Nullable Map<String, Long> shortfall) {
        return new PayoutDocument(
                payout.publicId(),
                payout.state(),
                payout.parkedRows() > 0 ? true : null,
                payout.createdAt(),
                payout.startedAt(),
                payout.actor(),
                payout.reason(),
                payout.recordOnly(),
                payout.catalogVersion(),
                sameAs,
                payout.summary(),
                payout.progress().paid(),
                payout.progress().outcomes(),
                payout.revocation(),
                payout.revocation() == null ? null : payout.progress().recovered(),
                recoverable,
                shortfall);
    }
}
