package io.grantline.intake.payout.file;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to read from a file. The caller has checked the options against each other and the catalog.
 *
 * @param rewards what every row gets; empty if {@code rewardColumn} is given
 */
public record FileOptions(
        List<String> rewards,
        @Nullable String playerColumn,
        @Nullable String rewardColumn,
        Map<String, String> amountColumnsByAsset) {}
