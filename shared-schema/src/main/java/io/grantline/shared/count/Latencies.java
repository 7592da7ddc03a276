package io.grantline.shared.count;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A histogram of times in milliseconds. Its buckets are the same everywhere, so workers' counts can be added up. */
public final class Latencies {
    private static final int SIGNIFICANT_BITS = 3;

    private final SortedMap<Long, Long> countsByBucket = new TreeMap<>();
    private long count;

    /** Rounds a time up, by less than a quarter. One that two machines' clocks made negative counts as none. */
    public static long bucket(long millis) {
        long width = Math.max(1, Long.highestOneBit(millis) >> (SIGNIFICANT_BITS - 1));
        return (Math.max(0, millis) + width - 1) / width * width;
    }

    public void add(long bucket, long requests) {
        countsByBucket.merge(bucket, requests, Long::sum);
        count += requests;
    }

    public long count() {
        return count;
    }

    /** The time within which this percentage of the requests finished, or null if there were none. */
    public @Nullable Long percentile(int percent) {
        long seen = 0;
        for (Map.Entry<Long, Long> bucket : countsByBucket.entrySet()) {
            seen += bucket.getValue();
            if (seen * 100 >= count * percent) {
                return bucket.getKey();
            }
        }
        return null;
    }
}
