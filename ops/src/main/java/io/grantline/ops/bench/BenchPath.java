package io.grantline.ops.bench;

import java.util.Locale;

/** What can be measured, in the order in which it runs. */
enum BenchPath {
    BASELINE,
    CLAIMS,
    LONE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
