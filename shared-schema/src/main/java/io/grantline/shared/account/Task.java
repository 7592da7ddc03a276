package io.grantline.shared.account;

import io.grantline.economy.operation.Operation;
import io.grantline.economy.operation.Terms;

/** An operation for one player, with the terms that it was accepted under. */
public record Task(String playerId, Operation operation, Terms terms, Origin origin) {}
