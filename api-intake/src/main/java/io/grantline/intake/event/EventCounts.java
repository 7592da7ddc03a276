package io.grantline.intake.event;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.Map;

/** What became of some events. It reaches the metrics once they are stored, so that a retry counts nothing twice. */
final class EventCounts {
    private final Map<String, Integer> conditionFailures = new HashMap<>();
    private int matched;
    private int unmatched;
    private int dead;

    void judged(boolean matchedAny) {
        if (matchedAny) {
            matched++;
        } else {
            unmatched++;
        }
    }

    void conditionFailed(String campaign) {
        conditionFailures.merge(campaign, 1, Integer::sum);
    }

    void deadLettered(int count) {
        dead += count;
    }

    void addTo(MeterRegistry metrics) {
        Map.of("matched", matched, "unmatched", unmatched, "dead", dead)
                .forEach((result, count) -> Counter.builder("grantline.events")
                        .description("Inbound events, repeats included")
                        .tag("result", result)
                        .register(metrics)
                        .increment(count));
        conditionFailures.forEach((campaign, count) -> Counter.builder("grantline.condition.failures")
                .description("Events on which a campaign's condition could not be evaluated")
                .tag("campaign", campaign)
                .register(metrics)
                .increment(count));
    }
}
