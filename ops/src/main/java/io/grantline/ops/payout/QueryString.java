package io.grantline.ops.payout;

import io.grantline.ops.client.ApiClient;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A URL's query, with its question mark, that leaves out what is not set. */
final class QueryString {
    private final StringJoiner pairs = new StringJoiner("&", "?", "").setEmptyValue("");

    QueryString add(String name, @Nullable String value) {
        if (value != null) {
            pairs.add(name + '=' + ApiClient.encode(value));
        }
        return this;
    }

    QueryString flag(String name, boolean on) {
        return add(name, on ? "true" : null);
    }

    @Override
    public String toString() {
        return pairs.toString();
    }
}
