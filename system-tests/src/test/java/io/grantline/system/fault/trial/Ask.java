package io.grantline.system.fault.trial;

import java.util.HashMap;
import java.util.Map;

/** An HTTP call that can go to any intake. */
public record Ask(String method, String path, Map<String, String> headers, String body) {
    public static Ask get(String path, String token) {
        return new Ask("GET", path, Map.of("Authorization", "Bearer " + token), "");
    }

    public static Ask post(String path, String token, String body) {
        return new Ask("POST", path, get(path, token).headers, body);
    }

    public Ask with(String header, String value) {
        var more = new HashMap<>(headers);
        more.put(header, value);
        return new Ask(method, path, more, body);
    }
}
