package io.grantline.economy.operation;

import io.grantline.economy.Amounts;
import io.grantline.economy.Text;
import io.grantline.economy.account.Decision;
import io.grantline.economy.account.Draft;
import io.grantline.economy.account.Stack;
import io.grantline.economy.json.Fields;
import io.grantline.economy.problem.Code;
import java.util.function.Function;

/** What the operations on stacks have in common. */
final class StackChecks {
    private static final int MAX_ID_LENGTH = 128;

    private StackChecks() {}

    static String readId(Fields body, String name) {
        return body.text(name, MAX_ID_LENGTH);
    }

    static long readVersion(Fields body, String name) {
        return body.number(name, 0, Amounts.MAX);
    }

    /** Goes on to the rule only if the stack is there, at the version that the caller saw. */
    static Decision onStack(Draft draft, String stackId, long expectedVersion, Function<Stack, Decision> rule) {
        Stack stack = draft.inventory().find(stackId);
        if (stack == null) {
            return notFound(stackId);
        }
        return stack.version() == expectedVersion ? rule.apply(stack) : versionConflict(stack, expectedVersion);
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
