package io.grantline.ops.bench;

import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * What one path achieved.
 *
 * @param latencyNanos from first sending a call to its final answer, where that is measured
 * @param repeats calls sent again after a 202, 429 or 503, which add to latency and not to the rate
 */
record Measurement(
        int connections, double perSecond, @Nullable Histogram latencyNanos, long repeats) {}
