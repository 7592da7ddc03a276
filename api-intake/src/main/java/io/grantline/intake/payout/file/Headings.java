package io.grantline.intake.payout.file;

import static java.util.stream.Collectors.joining;

import io.grantline.economy.Text;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds columns by their headings, in any case, spacing or punctuation. */
record Headings(TableRow row) {
    private static final Set<String> PLAYER_KEYS = Set.of("playerid", "userid");
    private static final Pattern DECORATION = Pattern.compile("[^\\p{L}\\p{N}]");
    private static final int MAX_LISTED = 12;

    /** The columns that may be meant. An exact heading wins, so that twins can be told apart. */
    List<Integer> named(String name) {
        List<Integer> exact = where(name::equals);
        String wanted = key(name);
        return exact.isEmpty() && !wanted.isEmpty() ? where(cell -> key(cell).equals(wanted)) : exact;
    }

    List<Integer> players(@Nullable String name) {
        return name == null ? where(cell -> PLAYER_KEYS.contains(key(cell))) : named(name);
    }

    int column(String name) {
        List<Integer> found = named(name);
        if (found.isEmpty()) {
            throw FileText.refusal(
                    row.line(), "No column is headed " + Text.quote(name) + ". The header has " + list() + ".");
        }
        if (found.size() > 1) {
            throw FileText.refusal(row.line(), "Several columns are headed " + Text.quote(name) + ". Keep one.");
        }
        return found.get(0);
    }

    int playerColumn(@Nullable String name) {
        if (name != null) {
            return column(name);
        }
        List<Integer> found = players(null);
        if (found.size() > 1) {
            throw FileText.refusal(
                    row.line(),
                    "Several of " + list()
                            + " could be the player column. Name one with playerColumn (--player-column).");
        }
        return found.get(0);
    }

    String list() {
        return row.filledCells().stream().limit(MAX_LISTED).map(Text::quote).collect(joining(", "));
    }

    private List<Integer> where(Predicate<String> test) {
        return IntStream.range(0, row.cells().size())
                .filter(column -> test.test(row.cell(column)))
                .boxed()
                .toList();
    }

    private static String key(String heading) {
        return DECORATION.matcher(heading).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
