package io.grantline.economy.event;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.CelByteString;
import dev.cel.common.values.NullValue;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelEvaluationListener;
import dev.cel.runtime.CelRuntime;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** CEL as conditions use it: the variables, the numbers and the limits. */
final class ConditionLanguage {
    private static final int MAX_ITERATIONS = 10_000;
    private static final int MAX_REGEX_SIZE = 1_000;
    private static final long MAX_COST = 2_000_000;

    private static final Cel CEL = CelFactory.plannerCelBuilder()
            .setOptions(CelOptions.current()
                    .enableHeterogeneousNumericComparisons(true)
                    .comprehensionMaxIterations(MAX_ITERATIONS)
                    .maxRegexProgramSize(MAX_REGEX_SIZE)
                    .build())
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addVar("data", SimpleType.DYN)
            .addVar("id", SimpleType.STRING)
            .addVar("source", SimpleType.STRING)
            .addVar("subject", SimpleType.STRING)
            .addVar("time", SimpleType.TIMESTAMP)
            .setResultType(SimpleType.BOOL)
            .build();

    private ConditionLanguage() {}

    static CelRuntime.Program compile(String expression) throws Condition.Failure {
        try {
            return CEL.createProgram(CEL.compile(expression).getAst());
        } catch (CelValidationException e) {
            throw new Condition.Failure(
                    e.getErrors().stream().map(ConditionLanguage::describe).collect(joining("; ")));
        } catch (CelEvaluationException e) {
            throw new Condition.Failure(String.valueOf(e.getMessage()));
        }
    }

    private static String describe(CelIssue issue) {
        return "line " + Math.max(1, issue.getSourceLocation().getLine()) + ", column "
                + Math.max(1, issue.getSourceLocation().getColumn() + 1) + ": "
                + issue.getMessage()
                        .replace(" (in container '')", "")
                        .replaceFirst("^token recognition error at: '=.*", "compare with ==, not =")
                        .replaceFirst(" expecting (\\{.*|<EOF>)", "");
    }

    static boolean evaluate(CelRuntime.Program program, GameEvent event) throws Condition.Failure {
        Map<String, Object> variables = Map.of(
                "data", event.data().isMissingNode() || event.data().isNull() ? Map.of() : value(event.data()),
                "id", event.id(),
                "source", event.source(),
                "subject", event.playerId(),
                "time", event.time());
        try {
            if (program.trace(variables, new Budget()) instanceof Boolean holds) {
                return holds;
            }
            throw new Condition.Failure("the result is neither true nor false");
        } catch (CelEvaluationException | RuntimeException e) {
            throw new Condition.Failure(String.valueOf(e.getMessage()));
        }
    }

    private static Object value(JsonNode node) {
        return switch (node.getNodeType()) {
            case OBJECT -> {
                Map<String, Object> map = new LinkedHashMap<>();
                node.forEachEntry((name, field) -> map.put(name, value(field)));
                yield map;
            }
            case ARRAY -> node.valueStream().map(ConditionLanguage::value).toList();
            case NUMBER -> number(node);
            case BOOLEAN -> node.booleanValue();
            case STRING -> node.textValue();
            default -> NullValue.NULL_VALUE;
        };
    }

    /** JSON has one kind of number, so 10.0 must behave exactly as 10 does. */
    private static Object number(JsonNode node) {
        if (node.canConvertToExactIntegral() && node.canConvertToLong()) {
            return node.longValue();
        }
        return node.doubleValue();
    }

    /** Charges each step for the size of its result. Counting iterations alone lets a text double at every step. */
    private static final class Budget implements CelEvaluationListener {
        private long cost;

        @Override
        public void callback(CelExpr step, Object result) {
            cost += 1 + sizeOf(result);
            if (cost > MAX_COST) {
                throw new IllegalArgumentException("the condition costs too much for this event");
            }
        }

        private static int sizeOf(Object result) {
            if (result instanceof String text) {
                return text.length();
            }
            if (result instanceof CelByteString bytes) {
                return bytes.size();
            }
            return result instanceof Collection<?> list ? list.size() : 0;
        }
    }
}
