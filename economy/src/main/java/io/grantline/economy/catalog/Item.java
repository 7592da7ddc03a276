package io.grantline.economy.catalog;

/** An asset that is held in stacks, and the container that it is given into. */
public record Item(long maxStack, String container) {}
