package io.grantline.economy.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.grantline.economy.problem.ProblemException;
import java.util.Optional;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class StrictJsonTest {
    private static final String BATCH = "[ {\"a\": [1, \"],\\\"é\"]} ,\n12,\"x \", [[]],null , {} ]";

    @Property(seed = "6", tries = 3_000)
    void anArrayReadsTheSameWholeOrAnElementAtATime(
            @ForAll @IntRange(max = 200) int position, @ForAll @IntRange(min = 1, max = 127) int replacement) {
        byte[] damaged = BATCH.getBytes(UTF_8);
        damaged[2 + position % (damaged.length - 2)] = (byte) replacement;

        assertThat(StrictJson.isArray(damaged)).isTrue();
        assertThat(unlessRefused(() -> inElements(damaged))).isEqualTo(unlessRefused(() -> StrictJson.parse(damaged)));
    }

    private static JsonNode inElements(byte[] array) {
        ArrayNode elements = JsonNodeFactory.instance.arrayNode();
        StrictJson.forEachElement(array, (element, index) -> elements.insert(index, StrictJson.parse(element)));
        return elements;
    }

    private static Optional<JsonNode> unlessRefused(Supplier<JsonNode> parse) {
        try {
            return Optional.of(parse.get());
        } catch (ProblemException refused) {
            return Optional.empty();
        }
    }
}
