package io.grantline.shared.request;

import io.grantline.shared.SetupException;
import java.time.Duration;

/** The range of the time for which finished requests are kept. */
public final class Retention {
    private static final Duration SHORTEST = Duration.ofSeconds(1);
    private static final Duration LONGEST = Duration.ofDays(36_500);

    private Retention() {}

    public static void check(Duration retention) {
        if (retention.compareTo(SHORTEST) < 0 || retention.compareTo(LONGEST) > 0) {
            throw new SetupException("GRANTLINE_RETENTION must be from PT1S to P36500D, not " + retention + ".");
        }
    }
}
