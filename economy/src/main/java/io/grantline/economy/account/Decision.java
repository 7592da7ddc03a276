package io.grantline.economy.account;

import io.grantline.economy.problem.Code;
import io.grantline.economy.problem.Problem;

/** What the rules make of an operation. */
public sealed interface Decision permits Transaction, Decision.Refusal {
    static Decision refuse(Code code, String detail) {
        return new Refusal(code.problem(detail));
    }

    /** Nothing changes. */
    record Refusal(Problem problem) implements Decision {}
}
