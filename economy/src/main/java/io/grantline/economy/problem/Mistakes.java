package io.grantline.economy.problem;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** Gathers what is wrong with an input, so that one answer can name all of it. */
public final class Mistakes {
    public static final int MAX_LISTED = 100;
    private static final int MAX_IN_DETAIL = 5;

    private final List<Mistake> listed = new ArrayList<>();
    private long count;

    public void add(String path, String detail) {
        if (count++ < MAX_LISTED) {
            listed.add(new Mistake(path, null, detail));
        }
    }

    public void throwIfAny(Code code) {
        if (count > 0) {
            String first =
                    listed.stream().limit(MAX_IN_DETAIL).map(Mistake::describe).collect(joining("; "));
            String rest = count > MAX_IN_DETAIL ? "; and " + (count - MAX_IN_DETAIL) + " more" : "";
            throw new ProblemException(new Problem(code, first + rest, List.copyOf(listed)));
        }
    }
}
