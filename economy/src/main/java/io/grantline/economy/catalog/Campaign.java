package io.grantline.economy.catalog;

import io.grantline.economy.event.Condition;
import org.jspecify.annotations.Nullable;

/**
 * Grants a reward for a game's events.
 *
 * @param event the CloudEvents type
 * @param count how many matches in one period of the reward earn it once
 */
public record Campaign(String id, String event, @Nullable Condition when, long count, String reward) {}
