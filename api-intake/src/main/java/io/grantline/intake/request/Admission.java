package io.grantline.intake.request;

import io.grantline.economy.problem.Problem;
import io.grantline.shared.request.Request;

/** What became of a {@link Submission}. */
public sealed interface Admission {
    /** It is committed: by this submission, or by an earlier one if this is a replay. */
    record Stored(Request request, boolean replayed) implements Admission {}

    /** Nothing changed. */
    record Refused(Problem problem) implements Admission {}
}
