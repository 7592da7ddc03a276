package io.grantline.ops.client;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** A player's holdings and history, laid out for a person. */
final class PlayerText {
    private PlayerText() {}

    static String of(JsonNode player) {
        return String.join(
                "\n\n",
                "Player " + player.path("playerId").asText(),
                section("Wallet", amounts(player.at("/wallet/balances"))),
                section("Stacks", stacks(player.at("/inventory/stacks"))),
                section("Inbox", amounts(player.at("/inventory/inbox"))),
                section("Latest transactions", transactions(player.at("/transactions/items"))),
                section("Latest requests", requests(player.at("/requests/items"))),
                section("Latest payouts", payouts(player.at("/payouts/items"))));
    }

    private static String section(String title, TextTable table) {
        List<String> lines = table.lines();
        return title + "\n  " + (lines.isEmpty() ? "none" : String.join("\n  ", lines));
    }

    private static TextTable amounts(JsonNode amounts) {
        var table = new TextTable();
        amounts.forEachEntry((asset, amount) -> table.add(asset, amount.asText()));
        return table;
    }

    private static TextTable stacks(JsonNode stacks) {
        var table = new TextTable();
        for (JsonNode stack : stacks) {
            table.add(
                    stack.path("container").asText(),
                    stack.path("item").asText(),
                    stack.path("quantity") + "/" + stack.path("maxStack"),
                    "version " + stack.path("version"),
                    stack.path("stackId").asText());
        }
        return table;
    }

    private static TextTable transactions(JsonNode transactions) {
        var table = new TextTable();
        for (JsonNode transaction : transactions) {
            table.add(
                    transaction.path("at").asText(),
                    transaction.path("operation").asText(),
                    transaction.path("rewardId").asText(),
                    changes(transaction.path("changes")),
                    transaction.path("transactionId").asText());
        }
        return table;
    }

    private static TextTable payouts(JsonNode rows) {
        var table = new TextTable();
        for (JsonNode row : rows) {
            table.add(
                    row.path("createdAt").asText(),
                    row.path("payoutId").asText() + " (" + row.path("state").asText() + ")",
                    row.path("rewardId").asText(),
                    row.path("outcome").asText() + " " + parkedMark(row),
                    row.path("detail").asText(),
                    row.path("reason").asText());
        }
        return table;
    }

    private static String parkedMark(JsonNode item) {
        return item.path("parked").asBoolean() ? "(parked)" : "";
    }

    private static String changes(JsonNode changes) {
        return changes.propertyStream()
                .map(change -> (change.getValue().asLong() > 0 ? "+" : "") + change.getValue() + " " + change.getKey())
                .collect(joining(", "));
    }

    private static TextTable requests(JsonNode requests) {
        var table = new TextTable();
        for (JsonNode request : requests) {
            table.add(
                    request.path("acceptedAt").asText(),
                    request.path("operation").asText(),
                    request.at("/input/rewardId").asText(),
                    (request.path("state").asText() + " "
                                    + request.at("/error/code").asText() + parkedMark(request))
                            .strip(),
                    request.path("requestId").asText());
        }
        return table;
    }
}
