package io.grantline.system.fault.promise;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fault.trial.Dossier;
import java.util.Set;

/**
 * Each transaction and each failed request reaches Kafka, and nothing does that was not committed.
 *
 * @param unmatchedIds the ids on the topic, which this removes as it meets them
 */
public record OutcomesArePublished(Set<String> unmatchedIds) implements Promise {
    @Override
    public void check(Dossier player, Expectations expect) {
        for (JsonNode entry : player.ledger()) {
            expect.that(unmatchedIds.remove(entry.path("transactionId").asText()), "an event on the topic", entry);
        }
        player.requests()
                .forEach((id, request) -> expect.that(
                        !request.has("error") || unmatchedIds.remove(id), "an event on the topic", request));
    }

    @Override
    public void checkTotals(Expectations expect) {
        unmatchedIds.forEach(id -> expect.that(false, "no event without a commit", id));
    }
}
