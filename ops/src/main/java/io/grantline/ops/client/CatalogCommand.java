package io.grantline.ops.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.grantline.economy.catalog.CatalogSource;
import io.grantline.ops.settings.InputFiles;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code grantline catalog}. */
@Command(
        name = "catalog",
        description = "Check or apply the catalog of currencies, items and rewards.",
        subcommands = {CatalogCommand.Check.class, CatalogCommand.Apply.class})
public final class CatalogCommand {
    abstract static class OnFile implements Runnable {
        @Spec
        CommandSpec spec = CommandSpec.create();

        @Parameters(paramLabel = "FILE", description = "The catalog, in YAML or JSON.")
        Path file = Path.of("");

        @Mixin
        Output output = new Output();

        @Mixin
        ApiOptions api = new ApiOptions();

        JsonNode put(byte[] catalog, boolean dryRun) {
            ApiClient client = api.connect(spec);
            return client.send(client.request("/v1/catalog?dryRun=" + dryRun)
                    .header("Content-Type", "application/yaml")
                    .PUT(BodyPublishers.ofByteArray(catalog)));
        }
    }

    @Command(
            name = "check",
            description = {
                "Check a catalog file and name every mistake. Changes nothing, and needs no server.",
                "Given a server, also check that the file may follow the catalog in force. That needs the admin scope."
            },
            footer = ApiOptions.TOKEN_HELP)
    static final class Check extends OnFile {
        @Override
        public void run() {
            byte[] catalog = InputFiles.read(file);
            CatalogSource.parse(catalog);
            ObjectNode result = JsonNodeFactory.instance.objectNode().put("valid", true);
            if (api.isAtHand()) {
                result.set("version", put(catalog, true).path("version"));
            }
            output.print(spec, result, this::text);
        }

        private String text(JsonNode result) {
            return result.has("version")
                    ? file + " is valid, and would be version " + result.path("version") + "."
                    : file + " is valid. No server was at hand to compare it with the catalog in force.";
        }
    }

    @Command(
            name = "apply",
            description = "Make a catalog file the one in force. Needs the admin scope.",
            footer = ApiOptions.TOKEN_HELP)
    static final class Apply extends OnFile {
        @Override
        public void run() {
            JsonNode answer = put(InputFiles.read(file), false);
            output.print(spec, answer, applied -> "Catalog version " + applied.path("version") + " is in force.");
        }
    }
}
