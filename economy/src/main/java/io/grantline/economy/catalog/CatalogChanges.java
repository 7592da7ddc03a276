package io.grantline.economy.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Compares two catalogs as they were written. With no change, they differ only in layout and are one version. */
public final class CatalogChanges {
    private static final int MAX_CAMPAIGNS_SHOWN = 20;

    private CatalogChanges() {}

    public static List<Change> between(CatalogSource from, CatalogSource to) {
        Stream<Change> values = Change.keysOfEither(from.document(), to.document())
                .flatMap(name -> inSection(
                        name, from.document().path(name), to.document().path(name)));
        return Stream.concat(values, inCampaignOrder(from.catalog(), to.catalog()))
                .toList();
    }

    /** A section that is added or removed is listed entry by entry, so that no one change holds a whole catalog. */
    private static Stream<Change> inSection(String name, JsonNode from, JsonNode to) {
        return from.isEmpty() && to.isEmpty()
                ? Change.between(name, from, to)
                : Change.keysOfEither(from, to)
                        .flatMap(id -> Change.between(name + '.' + id, from.path(id), to.path(id)));
    }

    /** The order of campaigns is the order of their grants. The change shows it from the first that has moved. */
    private static Stream<Change> inCampaignOrder(Catalog from, Catalog to) {
        String[] before = campaignsAlsoIn(from, to);
        String[] after = campaignsAlsoIn(to, from);
        int moved = Arrays.mismatch(before, after);
        return moved < 0
                ? Stream.empty()
                : Stream.of(new Change("campaigns", listFrom(moved, before), listFrom(moved, after)));
    }

    private static String[] campaignsAlsoIn(Catalog catalog, Catalog other) {
        return catalog.campaigns().keySet().stream()
                .filter(other.campaigns()::containsKey)
                .toArray(String[]::new);
    }

    private static JsonNode listFrom(int start, String[] ids) {
        ArrayNode list = JsonNodeFactory.instance.arrayNode();
        Stream.of(ids).skip(start).limit(MAX_CAMPAIGNS_SHOWN).forEach(list::add);
        return list;
    }
}
