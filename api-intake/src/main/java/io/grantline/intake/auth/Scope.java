package io.grantline.intake.auth;

import java.util.Collection;
import java.util.EnumSet;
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
        return EnumSet.range(this, ADMIN).stream().anyMatch(scope -> held.contains(scope.text()));
    }
}
