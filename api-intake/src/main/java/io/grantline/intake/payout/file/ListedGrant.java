package io.grantline.intake.payout.file;

import java.util.Map;

/** One reward for one player. The amounts come on top of the reward: all positive, sorted by asset. */
public record ListedGrant(long line, String playerId, String rewardId, Map<String, Long> amounts) {}
