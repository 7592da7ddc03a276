package io.grantline.shared.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;

class LatenciesTest {
    @Property(seed = "1")
    void aPercentileIsAtMostAQuarterOverTheTrueOne(
            @ForAll @Size(min = 1, max = 200) List<@LongRange(max = 1_000_000_000) Long> times) {
        var latencies = new Latencies();
        times.forEach(time -> latencies.add(Latencies.bucket(time), 1));
        List<Long> sorted = times.stream().sorted().toList();
        for (int percent : List.of(50, 99)) {
            long exact = sorted.get((sorted.size() * percent + 99) / 100 - 1);
            assertThat(latencies.percentile(percent)).isBetween(exact, exact + exact / 4);
        }
    }

    @Example
    void aWorkerWhoseClockIsBehindReportsNoNegativeTime() {
        assertThat(Latencies.bucket(-250)).isZero();
    }

    @Example
    void noRequestsHaveNoPercentile() {
        assertThat(new Latencies().percentile(50)).isNull();
    }
}
