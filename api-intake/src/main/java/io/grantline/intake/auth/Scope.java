package io.grantline.intake.auth;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a staff token may do. Each includes the ones before it. */
public enum Scope {
    READ,
    GRANT,
    ADMIN;

    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }

    static @Nullable Scope highestAmong(Collection<?> held) {
        return Stream.of(ADMIN, GRANT, READ)
                .filter(scope -> held.contains(scope.text()))
                .findFirst()
                .orElse(null);
    }
}
