package io.grantline.intake.request;

import io.grantline.economy.problem.Code;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code Idempotency-Key} and {@code Prefer}. */
public final class ProtocolHeaders {
    public static final String KEY = "Idempotency-Key";

    private static final int LONGEST_WAIT_SECONDS = 30;
    private static final Pattern VALID_KEY = Pattern.compile("[ -~]{1,128}");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([\"\\\\])");
    private static final Pattern WAIT =
            Pattern.compile("(?:^|,)\\s*+wait\\s*+=\\s*+\"?([0-9]++)\"?\\s*+(?:[,;]|$)", Pattern.CASE_INSENSITIVE);

    private ProtocolHeaders() {}

    /** The key, the same whether it was sent bare or as a quoted string. */
    public static String key(List<String> values) {
        if (values.size() != 1) {
            throw Code.IDEMPOTENCY_KEY_INVALID.exception(
                    "Send one Idempotency-Key header: a new key for each action, and the same key when you retry it.");
        }
        String key = values.get(0);
        if (key.length() >= 2 && key.startsWith("\"") && key.endsWith("\"")) {
            key = ESCAPE.matcher(key.substring(1, key.length() - 1)).replaceAll("$1");
        }
        if (!VALID_KEY.matcher(key).matches()) {
            throw Code.IDEMPOTENCY_KEY_INVALID.exception(
                    "The Idempotency-Key must be 1 to 128 printable ASCII characters. A UUID will do.");
        }
        return key;
    }

    /** How long the caller will wait. As RFC 7240 asks, a preference that can't be read is ignored. */
    static Duration preferredWait(List<String> values) {
        Matcher wait = WAIT.matcher(String.join(",", values));
        if (!wait.find()) {
            return Duration.ZERO;
        }
        return Duration.ofSeconds((long) Math.min(Double.parseDouble(wait.group(1)), LONGEST_WAIT_SECONDS));
    }
}
