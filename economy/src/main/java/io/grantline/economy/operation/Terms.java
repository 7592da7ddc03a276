package io.grantline.economy.operation;

import io.grantline.economy.catalog.Catalog;
import java.time.Instant;

/** The catalog and the time that were fixed when an operation was accepted, so that lag changes nothing. */
public record Terms(Catalog catalog, Instant at) {}
