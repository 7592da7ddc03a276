package io.grantline.ops.audit;

/** One thing that is wrong, and the name of the check that found it. */
public record Breach(String check, String detail) {
    @Override
    public String toString() {
        return check + ": " + detail;
    }
}
