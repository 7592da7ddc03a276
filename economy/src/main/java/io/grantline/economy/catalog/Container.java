package io.grantline.economy.catalog;

/** A place for stacks, one to a slot. */
public record Container(int slots) {
    static final int MAX_SLOTS = 1_000;
}
