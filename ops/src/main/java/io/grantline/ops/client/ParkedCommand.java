package io.grantline.ops.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.ops.settings.Converters;
import java.net.http.HttpRequest.BodyPublishers;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code grantline parked}. */
@Command(
        name = "parked",
        description = {
            "List the requests and payout rows that are set aside because they keep breaking workers.",
            "They stay pending and are tried again, so a mended release finishes them."
        },
        footer = ApiOptions.TOKEN_HELP,
        subcommands = ParkedCommand.Fail.class)
public final class ParkedCommand implements Runnable {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = Converters.UpToAThousand.class,
            description = "How many to show. Default: ${DEFAULT-VALUE}.")
    private int limit = 100;

    @Option(names = "--after", paramLabel = "ID", description = "Show those that follow this one.")
    private @Nullable String after;

    @Mixin
    private Output output = new Output();

    @Mixin
    private ApiOptions api = new ApiOptions();

    @Override
    public void run() {
        String query = "?limit=" + limit + (after == null ? "" : "&after=" + ApiClient.encode(after));
        output.print(spec, api.connect(spec).get("/v1/parked" + query), ParkedCommand::text);
    }

    private static String text(JsonNode page) {
        if (page.path("items").isEmpty()) {
            return "Nothing is parked.";
        }
        var table = new TextTable();
        table.add("id", "player", "operation", "reward", "");
        for (JsonNode item : page.path("items")) {
            table.add(
                    item.path("id").asText(),
                    item.path("playerId").asText(),
                    item.path("operation").asText(),
                    item.path("rewardId").asText(),
                    item.path("givenUp").asBoolean() ? "given up" : "");
        }
        String more = page.hasNonNull("next")
                ? "\nThere are more: add --after " + page.path("next").asText()
                : "";
        return String.join("\n", table.lines()) + more;
    }

    @Command(
            name = "fail",
            description =
                    "Give up a parked request or row, which then fails for good with internal-error. Needs the admin scope.",
            footer = ApiOptions.TOKEN_HELP)
    static final class Fail implements Runnable {
        @Spec
        private CommandSpec spec = CommandSpec.create();

        @Parameters(paramLabel = "ID", description = "Its id, as 'grantline parked' lists it.")
        private String id = "";

        @Mixin
        private Output output = new Output();

        @Mixin
        private ApiOptions api = new ApiOptions();

        @Override
        public void run() {
            ApiClient client = api.connect(spec);
            JsonNode item = client.send(client.request("/v1/parked/" + ApiClient.encode(id) + "/fail")
                    .POST(BodyPublishers.noBody()));
            output.print(
                    spec,
                    item,
                    given -> given.path("id").asText()
                            + " is given up. A worker will fail it with internal-error, and nothing of it is applied.");
        }
    }
}
