package io.grantline.economy.operation;

import io.grantline.economy.Amounts;
import io.grantline.economy.Text;
import io.grantline.economy.account.Decision;
import io.grantline.economy.account.Stack;
import io.grantline.economy.json.Fields;
import io.grantline.economy.problem.Code;

/** What split, merge and move have in common. */
final class StackChecks {
    private static final int MAX_ID_LENGTH = 128;

    private StackChecks() {}

    static String readId(Fields body, String name) {
        return body.text(name, MAX_ID_LENGTH);
    }

    static long readVersion(Fields body, String name) {
        return body.number(name, 0, Amounts.MAX);
    }

    static Decision notFound(String stackId) {
        return Decision.refuse(
                Code.STACK_NOT_FOUND, "The player has no stack " + Text.quote(stackId) + ". Read the inventory again.");
    }

    static Decision versionConflict(Stack stack, long expected) {
        return Decision.refuse(
                Code.VERSION_CONFLICT,
                "Stack " + stack.stackId() + " is at version " + stack.version() + ", not " + expected
                        + ". Read the inventory again, and use a new key.");
    }

    static Decision containerFull(String container) {
        return Decision.refuse(
                Code.CONTAINER_FULL, "There is no room in " + container + ". Free a slot, and use a new key.");
    }
}
