package io.grantline.economy.account;

import io.grantline.economy.json.Json;
import io.grantline.economy.problem.Code;
import io.grantline.economy.problem.Problem;
import java.util.Map;

/** What the rules make of an operation. */
public sealed interface Decision permits Transaction, Decision.Refusal, Decision.Progress {
    static Decision refuse(Code code, String detail) {
        return new Refusal(code.problem(detail));
    }

    /** No transaction is made. */
    record Refusal(Problem problem) implements Decision {}

    /** A campaign's match that is short of its count. It succeeds, with no transaction. */
    record Progress(long count, long of) implements Decision {
        /** The {@code result} of its request. */
        public String resultJson() {
            return Json.write(Map.of("progress", this));
        }
    }
}
