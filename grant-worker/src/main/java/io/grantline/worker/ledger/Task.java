package io.grantline.worker.ledger;

import io.grantline.economy.operation.Operation;
import io.grantline.economy.operation.Terms;
import io.grantline.shared.account.Origin;

/** An operation for one player, with the terms that it was accepted under. */
public record Task(String playerId, Operation operation, Terms terms, Origin origin) {}
