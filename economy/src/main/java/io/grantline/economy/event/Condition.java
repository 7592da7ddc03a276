package io.grantline.economy.event;

import static java.util.Objects.requireNonNull;

import io.grantline.economy.Text;
import org.jspecify.annotations.Nullable;

/** A campaign's {@code when}. It is compiled on first use, so a process that judges no events never loads CEL. */
public final class Condition {
    public static final int MAX_LENGTH = 2_000;

    /** The expression is not valid, or has no answer for an event. */
    public static final class Failure extends Exception {
        Failure(String detail) {
            super(Text.printable(detail, 400), null, false, false);
        }

        public String detail() {
            return requireNonNull(getMessage());
        }
    }

    private final String expression;
    private volatile ConditionLanguage.@Nullable Compiled program;

    public Condition(String expression) {
        this.expression = expression;
    }

    /** Fails with the line and column of each mistake. */
    public void check() throws Failure {
        program();
    }

    public boolean holdsFor(GameEvent event) throws Failure {
        return ConditionLanguage.evaluate(program(), event);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Condition condition && expression.equals(condition.expression);
    }

    @Override
    public int hashCode() {
        return expression.hashCode();
    }

    @Override
    public String toString() {
        return expression;
    }

    private ConditionLanguage.Compiled program() throws Failure {
        ConditionLanguage.Compiled compiled = program;
        if (compiled == null) {
            compiled = ConditionLanguage.compile(expression);
            program = compiled;
        }
        return compiled;
    }
}
