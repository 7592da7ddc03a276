package io.grantline.ops.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.grantline.ops.settings.Converters;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code grantline player}. */
@Command(
        name = "player",
        description = "Show what a player holds, and their latest transactions, requests and payouts.",
        footer = ApiOptions.TOKEN_HELP)
public final class PlayerCommand implements Runnable {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Parameters(paramLabel = "ID", description = "The player's id.")
    private String playerId = "";

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = Converters.UpToAThousand.class,
            description = "How many transactions, requests and payout rows to show. Default: ${DEFAULT-VALUE}.")
    private int limit = 10;

    @Mixin
    private Output output = new Output();

    @Mixin
    private ApiOptions api = new ApiOptions();

    @Override
    public void run() {
        ApiClient client = api.connect(spec);
        String path = "/v1/players/" + ApiClient.encode(playerId);
        ObjectNode player = JsonNodeFactory.instance.objectNode().put("playerId", playerId);
        player.set("wallet", client.get(path + "/wallet"));
        player.set("inventory", client.get(path + "/inventory"));
        player.set("transactions", latest(client, path + "/transactions"));
        player.set("requests", latest(client, path + "/requests"));
        player.set("payouts", latest(client, path + "/payouts"));
        output.print(spec, player, PlayerText::of);
    }

    /** The start of a list as one page. The API's pages may stop short, or be empty, before the list's end. */
    private JsonNode latest(ApiClient client, String path) {
        ObjectNode whole = JsonNodeFactory.instance.objectNode();
        ArrayNode items = whole.putArray("items");
        String next = null;
        do {
            JsonNode page = client.get(path + "?limit=" + (limit - items.size())
                    + (next == null ? "" : "&after=" + ApiClient.encode(next)));
            page.path("items").forEach(items::add);
            next = page.path("next").textValue();
        } while (next != null && items.size() < limit);
        return whole.put("next", next);
    }
}
