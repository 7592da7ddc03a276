package io.grantline.economy.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.economy.json.Fields;
import io.grantline.economy.json.Json;
import io.grantline.economy.json.YamlTree;
import io.grantline.economy.problem.Code;
import io.grantline.economy.problem.Mistakes;
import java.util.List;

/** A checked catalog together with its document, which is what is stored and shown. */
public record CatalogSource(JsonNode document, Catalog catalog) {
    public static final int MAX_BYTES = 8 << 20;

    /** Reads YAML or JSON, or throws {@code invalid-catalog} naming each path at fault. */
    public static CatalogSource parse(byte[] file) {
        Mistakes mistakes = new Mistakes();
        JsonNode document = YamlTree.parse(file, mistakes);
        mistakes.throwIfAny(Code.INVALID_CATALOG);
        if (document.isMissingNode() || document.isNull()) {
            throw Code.INVALID_CATALOG.exception("The catalog is empty. Give its currencies, items and rewards.");
        }
        return of(document, true);
    }

    /** Reads back what {@link #toJson} wrote. */
    public static CatalogSource ofStored(String json) {
        return of(Json.read(json, JsonNode.class), false);
    }

    private static CatalogSource of(JsonNode document, boolean checkConditions) {
        return new CatalogSource(
                document,
                Fields.read(document, Code.INVALID_CATALOG, root -> CatalogReader.read(root, checkConditions)));
    }

    public String toJson() {
        return Json.write(document);
    }

    /** Whether the two differ in nothing but layout. The order of campaigns counts, since it is the order of their grants. */
    public boolean sameAs(CatalogSource other) {
        // Read back as stored, or equal numbers would differ in their Java type.
        return Json.read(toJson(), JsonNode.class).equals(Json.read(other.toJson(), JsonNode.class))
                && List.copyOf(catalog.campaigns().keySet())
                        .equals(List.copyOf(other.catalog.campaigns().keySet()));
    }
}
