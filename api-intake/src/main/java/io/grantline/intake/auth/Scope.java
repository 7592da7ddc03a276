package io.grantline.intake.auth;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;

/** What a staff token may do. Each includes the ones before it. */
public enum Scope {
    READ,
    GRANT,
    ADMIN;

    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isAmong(Collection<?> held) {
        return Arrays.stream(values()).skip(ordinal()).anyMatch(scope -> held.contains(scope.text()));
    }
}
