package io.grantline.intake.http;

import io.grantline.economy.problem.Code;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Counts the API's replies. Every counter starts at 0, or Prometheus would miss its first increase. */
final class ReplyMetrics {
    private static final int FIRST_CLASS = 2;
    private static final int LAST_CLASS = 5;

    private final List<Counter> byStatusClass;
    private final Map<Code, Counter> refusals = new EnumMap<>(Code.class);

    ReplyMetrics(MeterRegistry metrics) {
        byStatusClass = IntStream.rangeClosed(FIRST_CLASS, LAST_CLASS)
                .mapToObj(statusClass -> Counter.builder("grantline.http.replies")
                        .description("Replies to API calls")
                        .tag("status", statusClass + "xx")
                        .register(metrics))
                .toList();
        for (Code code : Code.values()) {
            refusals.put(
                    code,
                    Counter.builder("grantline.refusals")
                            .description("Calls refused at the door")
                            .tag("code", code.text())
                            .register(metrics));
        }
    }

    void count(Reply reply) {
        byStatusClass.get(reply.status() / 100 - FIRST_CLASS).increment();
    }

    void countRefusal(Code code) {
        Objects.requireNonNull(refusals.get(code)).increment();
    }
}
