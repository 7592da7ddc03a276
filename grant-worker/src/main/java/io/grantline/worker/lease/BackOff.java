package io.grantline.worker.lease;

import io.grantline.economy.account.Decision;
import io.grantline.economy.problem.Code;
import java.time.Duration;

/** How work that breaks a worker is retried. */
public final class BackOff {
    /** Work that has broken a worker this often, alone, is failed. */
    public static final int MAX_FAILURES = 10;

    public static final Decision GAVE_UP = Decision.refuse(
            Code.INTERNAL_ERROR,
            "It broke a worker ten times, and nothing was applied. The worker's log has the cause.");

    private static final long FIRST_MILLIS = 50;
    private static final long LONGEST_MILLIS = 3_000;

    private BackOff() {}

    /**
     * How many of some operations to try in one commit, after this many leases in a row came to nothing. Operations on
     * very many stacks can outlast a transaction's time limits together, and would do so for ever.
     */
    public static int shrink(int operations, int fruitlessLeases) {
        return Math.max(1, operations >> (2 * Math.min(fruitlessLeases, MAX_FAILURES)));
    }

    /** How long to wait after a failure, given how many came before it. */
    public static Duration after(int earlierFailures) {
        return Duration.ofMillis(Math.min(LONGEST_MILLIS, FIRST_MILLIS << Math.min(earlierFailures, MAX_FAILURES)));
    }
}
