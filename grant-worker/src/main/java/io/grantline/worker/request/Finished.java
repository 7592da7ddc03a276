package io.grantline.worker.request;

import io.grantline.economy.account.Decision;
import io.grantline.economy.account.Transaction;
import io.grantline.shared.request.Outcome;
import io.grantline.shared.request.Request;
import java.time.Instant;

/** A request with what the rules made of it, and the outcome that is stored for that. */
record Finished(Request request, Decision decision, Outcome outcome) {
    static final String SUCCEEDED = "succeeded";

    static Finished of(Request request, Decision decision, Instant now) {
        // Another machine's clock stamped the acceptance.
        Instant at = now.isBefore(request.acceptedAt()) ? request.acceptedAt() : now;
        Outcome outcome = decision instanceof Decision.Refusal refusal
                ? Outcome.failure(at, refusal.problem(), request.ref())
                : Outcome.success(
                        at,
                        decision instanceof Decision.Progress progress
                                ? progress.resultJson()
                                : ((Transaction) decision).resultJson());
        return new Finished(request, decision, outcome);
    }

    /** The error's code, or {@code succeeded}. */
    String code() {
        return decision instanceof Decision.Refusal refusal
                ? refusal.problem().code().text()
                : SUCCEEDED;
    }
}
