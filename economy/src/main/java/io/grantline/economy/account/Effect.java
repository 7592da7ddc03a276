package io.grantline.economy.account;

import java.util.List;
import java.util.Map;

/** How much of each asset a transaction added or took, and what it touched, as it left it. */
public record Effect(
        Map<String, Long> changes,
        Map<String, Long> balances,
        List<Stack> stacks,
        List<String> removedStackIds,
        Map<String, Long> inbox) {}
