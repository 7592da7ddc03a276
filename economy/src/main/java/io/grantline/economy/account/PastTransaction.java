package io.grantline.economy.account;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a revocation needs to know of a transaction in the ledger. */
public record PastTransaction(
        Map<String, Long> changes, @Nullable Tally tally, boolean revoked) {}
