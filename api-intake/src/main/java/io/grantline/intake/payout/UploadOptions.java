package io.grantline.intake.payout;

import io.grantline.economy.catalog.Catalog;
import io.grantline.economy.problem.Code;
import io.grantline.economy.problem.ProblemException;
import io.grantline.intake.http.Call;
import io.grantline.intake.http.Query;
import io.grantline.intake.payout.file.FileOptions;
import io.grantline.intake.payout.file.PayoutFile;
import io.grantline.shared.account.Origin;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an upload's query string asks for. With {@code holders}, the players come from the database, not from a file. */
record UploadOptions(
        FileOptions file,
        @Nullable String holders,
        boolean recordOnly,
        boolean skipInvalid,
        @Nullable String reason) {

    static UploadOptions read(Call call) {
        Query query = call.query(
                "reward", "rewardColumn", "playerColumn", "amount", "holders", "recordOnly", "skipInvalid", "reason");
        UploadOptions options = new UploadOptions(
                new FileOptions(
                        query.all("reward").stream().distinct().toList(),
                        query.text("playerColumn"),
                        query.text("rewardColumn"),
                        amountColumns(query.all("amount"))),
                query.text("holders"),
                query.flag("recordOnly"),
                query.flag("skipInvalid"),
                query.text("reason"));
        options.requireConsistent();
        return options;
    }

    private static Map<String, String> amountColumns(List<String> parameters) {
        Map<String, String> columns = new TreeMap<>();
        for (String parameter : parameters) {
            String[] parts = parameter.split(":", 2);
            if (parts.length < 2 || parts[1].isBlank() || columns.put(parts[0], parts[1]) != null) {
                throw Query.invalid("amount", "ASSET:COLUMN, once for each asset", parameter);
            }
        }
        return columns;
    }

    private void requireConsistent() {
        boolean hasAmounts = !file.amountColumnsByAsset().isEmpty();
        refuseIf(
                file.rewards().isEmpty() == (file.rewardColumn() == null),
                "Give either reward or rewardColumn, and not both.");
        refuseIf(hasAmounts && file.rewards().size() > 1, "With amount, each row gets one reward. Name only one.");
        refuseIf(hasAmounts && recordOnly, "With recordOnly nothing is given, so leave out amount.");
        refuseIf(
                holders != null && (hasAmounts || file.rewardColumn() != null || file.playerColumn() != null),
                "With holders there is no file, so leave out amount, rewardColumn and playerColumn.");
        refuseIf(
                reason != null && reason.codePointCount(0, reason.length()) > Origin.MAX_REASON_LENGTH,
                "The reason is over " + Origin.MAX_REASON_LENGTH + " characters. Shorten it.");
        PayoutFile.requireWithinRewardLimit(file.rewards().size());
    }

    private static void refuseIf(boolean wrong, String detail) {
        if (wrong) {
            throw Code.INVALID_REQUEST.exception(detail);
        }
    }

    void requireKnownTo(Catalog catalog) {
        file.rewards().stream()
                .filter(id -> !catalog.rewards().containsKey(id))
                .findFirst()
                .ifPresent(id -> {
                    throw new ProblemException(Catalog.noSuchReward(id));
                });
        Stream.concat(file.amountColumnsByAsset().keySet().stream(), Stream.ofNullable(holders))
                .filter(asset -> !catalog.hasAsset(asset))
                .findFirst()
                .ifPresent(asset -> {
                    throw new ProblemException(Catalog.noSuchAsset(asset));
                });
    }
}
