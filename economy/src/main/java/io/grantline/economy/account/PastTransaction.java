package io.grantline.economy.account;

import io.grantline.economy.Id;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a revocation needs to know of a transaction in the ledger. */
public record PastTransaction(
        Id id, Map<String, Long> changes, @Nullable Tally tally, boolean revoked) {}
