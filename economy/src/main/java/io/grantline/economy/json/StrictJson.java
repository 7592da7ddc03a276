package io.grantline.economy.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.grantline.economy.Text;
import io.grantline.economy.problem.Code;
import java.io.IOException;

/** Parses a caller's JSON, refusing whatever could be read in two ways or could not be stored. */
public final class StrictJson {
    public static final int MAX_DEPTH = 32;

    private static final ObjectReader READER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build()
            .reader();

    private StrictJson() {}

    /** Returns the tree, or a missing node for an empty body. */
    public static JsonNode parse(byte[] body) {
        try {
            JsonNode tree = READER.readTree(body);
            requireStorable(tree);
            return tree;
        } catch (IOException e) {
            throw Code.INVALID_REQUEST.exception("The body is not valid JSON: " + cause(e));
        }
    }

    /** For the two commonest mistakes, the parser's own words speak only of its settings. */
    private static String cause(IOException e) {
        if (e instanceof JsonEOFException) {
            return "it ends before its value does.";
        }
        if (e instanceof MismatchedInputException) {
            return "more follows its first value. Send one value; a batch is an array.";
        }
        String cause = e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
        return Text.printable(String.valueOf(cause), 200);
    }

    private static void requireStorable(JsonNode node) {
        if (node.isTextual()) {
            requireStorable(node.textValue());
        }
        node.fieldNames().forEachRemaining(StrictJson::requireStorable);
        node.forEach(StrictJson::requireStorable);
    }

    private static void requireStorable(String text) {
        if (!Text.isStorable(text)) {
            throw Code.INVALID_REQUEST.exception(
                    "The text " + Text.quote(text) + " holds a NUL or a lone surrogate. Send valid Unicode.");
        }
    }
}
