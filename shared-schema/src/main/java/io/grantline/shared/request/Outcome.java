package io.grantline.shared.request;

import io.grantline.economy.problem.Problem;
import java.time.Instant;

/**
 * How a request ended.
 *
 * @param status the HTTP status of the final answer
 * @param json the result or the problem, exactly as it is replayed
 */
public record Outcome(Instant finishedAt, int status, String json) {
    private static final int OK = 200;

    public static Outcome success(Instant finishedAt, String result) {
        return new Outcome(finishedAt, OK, result);
    }

    public static Outcome failure(Instant finishedAt, Problem problem, RequestRef request) {
        return new Outcome(finishedAt, problem.code().status(), problem.toJson(request.publicId()));
    }

    public State state() {
        return status == OK ? State.SUCCEEDED : State.FAILED;
    }
}
