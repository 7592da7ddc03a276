package io.grantline.system.fault.trial;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A payout as its operator meant it.
 *
 * @param whenCancelled the answer to the cancellation, whose counts must stand
 */
public record PayoutOrder(
        String payoutId,
        String rewardId,
        Set<String> playerIds,
        String endState,
        @Nullable JsonNode whenCancelled) {}
