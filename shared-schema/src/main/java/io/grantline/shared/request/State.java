package io.grantline.shared.request;

/** Where a request stands. It leaves {@code PENDING} once, for good. */
public enum State {
    PENDING,
    SUCCEEDED,
    FAILED
}
