package io.grantline.ops.client;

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
        player.set("transactions", client.get(path + "/transactions?limit=" + limit));
        player.set("requests", client.get(path + "/requests?limit=" + limit));
        player.set("payouts", client.get(path + "/payouts?limit=" + limit));
        output.print(spec, player, PlayerText::of);
    }
}
