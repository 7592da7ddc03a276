package io.grantline.economy.catalog;

/** An asset that is held as one balance. */
public record Currency(long max, WhenFull whenFull) {
    /** What happens to a grant that would take the balance past its maximum. */
    public enum WhenFull {
        FAIL,
        DISCARD
    }
}
