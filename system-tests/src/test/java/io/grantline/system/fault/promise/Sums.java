package io.grantline.system.fault.promise;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.TreeMap;

/** Amounts by asset, without zeros. */
final class Sums {
    private Sums() {}

    static Map<String, Long> of(JsonNode amounts) {
        var sums = new TreeMap<String, Long>();
        amounts.forEachEntry((asset, amount) -> add(sums, asset, amount.asLong()));
        return sums;
    }

    static void add(Map<String, Long> sums, String asset, long amount) {
        if (sums.merge(asset, amount, Long::sum) == 0) {
            sums.remove(asset);
        }
    }
}
