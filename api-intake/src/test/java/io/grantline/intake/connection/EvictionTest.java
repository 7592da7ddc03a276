package io.grantline.intake.connection;

import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.intake.connection.Eviction.Candidate;
import java.util.List;
import org.junit.jupiter.api.Test;

class EvictionTest {
    @Test
    void theCallerWhoHoldsMostLosesItsNewestCalls() {
        var calls = List.of(
                new Candidate<>("old", "ann", 10, false, 3),
                new Candidate<>("new", "ann", 10, false, 1),
                new Candidate<>("middle", "ann", 10, false, 2),
                new Candidate<>("another's", "bob", 15, false, 0));

        assertThat(Eviction.choose(calls, 20)).containsExactly("new", "middle");
    }

    @Test
    void aNewConnectionOutlastsAFloodWithoutTokens() {
        var calls = List.of(
                new Candidate<>("new", Eviction.ANONYMOUS, 1, true, 0),
                new Candidate<>("flood", Eviction.ANONYMOUS, 10, false, 1));

        assertThat(Eviction.choose(calls, 1)).containsExactly("flood");
    }

    @Test
    void stalledCallsCountTogetherWhoseverTheyAreAndTheOldestGoFirst() {
        var calls = List.of(
                new Candidate<>("sending", "ann", 15, false, 9),
                new Candidate<>("stalled lately", "ann", 10, true, 1),
                new Candidate<>("stalled long ago", "bob", 10, true, 2),
                new Candidate<>("at work", "cy", 0, false, 0));

        assertThat(Eviction.choose(calls, 1)).containsExactly("stalled long ago");
        assertThat(Eviction.choose(calls, 100)).containsExactly("stalled long ago", "sending", "stalled lately");
    }
}
