package io.grantline.economy.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.grantline.economy.Text;
import java.util.Map;
import java.util.stream.Stream;

/** One difference between two versions of the catalog. The side that lacks the path has JSON's null. */
public record Change(String path, JsonNode from, JsonNode to) {
    private static final int MAX_SHOWN_CHARACTERS = 200;

    /** The values that differ at or below the path. What only one side has is one change, whatever it holds. */
    static Stream<Change> between(String path, JsonNode from, JsonNode to) {
        if (from.isObject() && to.isObject()) {
            return keysOfEither(from, to).flatMap(key -> between(path + '.' + key, from.path(key), to.path(key)));
        }
        // Compared as text, since equal numbers may differ in their Java type.
        return from.toString().equals(to.toString())
                ? Stream.empty()
                : Stream.of(new Change(path, nullIfMissing(from), nullIfMissing(to)));
    }

    static Stream<String> keysOfEither(JsonNode from, JsonNode to) {
        return Stream.concat(from.propertyStream(), to.propertyStream())
                .map(Map.Entry::getKey)
                .distinct();
    }

    /** A value as it reads in a message. */
    public static String show(JsonNode value) {
        return value.isNull() ? "absent" : Text.printable(value.toString(), MAX_SHOWN_CHARACTERS);
    }

    private static JsonNode nullIfMissing(JsonNode value) {
        return value.isMissingNode() ? NullNode.getInstance() : value;
    }
}
