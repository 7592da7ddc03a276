package io.grantline.intake.request;

import io.grantline.economy.problem.Problem;
import io.grantline.shared.request.Request;
import org.jspecify.annotations.Nullable;

/**
 * A request on its way to the group commit.
 *
 * @param draft the request, still without an id
 * @param key stands for the idempotency key within its scope
 * @param refusal why it may not be stored as a new request; its key is looked up all the same, since a replay wins
 */
public record Submission(
        Request draft,
        Digest key,
        Digest fingerprint,
        @Nullable Problem refusal) {
    boolean isEvent() {
        return draft.eventTime() != null;
    }

    String playerId() {
        return draft.ref().playerId();
    }
}
