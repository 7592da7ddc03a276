package io.grantline.shared.payout;

import java.util.List;
import java.util.Map;

/** What an upload found: the dry run. It never changes. */
public record Summary(
        List<String> rewards,
        long grants,
        long players,
        long duplicates,
        long leftOut,
        long invalid,
        long unseenPlayers,
        long alreadyClaimed,
        Map<String, Long> totals) {}
