package io.grantline.economy.operation;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The same game as plain totals, with no stacks, drafts or periods: what the rules are held against. */
final class Model {
    private record Past(Map<String, Long> changes, String reward, int day) {}

    final Map<String, Long> held = new TreeMap<>();
    private final List<Past> ledger = new ArrayList<>();
    private final Set<Integer> revoked = new HashSet<>();
    private final List<Past> counted = new ArrayList<>();

    String claim(String reward, int day) {
        long ever =
                counted.stream().filter(past -> past.reward().equals(reward)).count();
        long today = counted.stream()
                .filter(past -> past.reward().equals(reward) && past.day() == day)
                .count();
        if ((reward.equals("welcome") && ever >= 1) || (reward.equals("daily") && today >= 2)) {
            return "already-claimed";
        }
        if (reward.equals("rare") && ever >= 2) {
            return "sold-out";
        }
        if (reward.equals("tier") && (held("xp") < 30 || held("arrow") < 1)) {
            return "not-eligible";
        }
        return change(Game.CATALOG.reward(reward).gives(), reward, day);
    }

    String adjust(Map<String, Long> changes) {
        boolean lacking =
                changes.entrySet().stream().anyMatch(c -> c.getValue() < 0 && held(c.getKey()) + c.getValue() < 0);
        return lacking ? "insufficient-assets" : change(changes, "", 0);
    }

    String revoke(int number, boolean debt, boolean reopen) {
        if (number > ledger.size()) {
            return "transaction-not-found";
        }
        Past past = ledger.get(number - 1);
        if (past.reward().isEmpty() && past.changes().values().stream().noneMatch(amount -> amount > 0)) {
            return "not-revocable";
        }
        if (!revoked.add(number)) {
            return "already-revoked";
        }
        Map<String, Long> taken = new TreeMap<>();
        past.changes().forEach((asset, given) -> {
            boolean mayOwe = debt && Game.CATALOG.currencies().containsKey(asset);
            taken.put(asset, -Math.max(0, mayOwe ? given : Math.min(given, held(asset))));
        });
        if (reopen) {
            counted.remove(past);
        }
        return change(taken, "", 0);
    }

    /** A stack operation is a transaction that changes no total. */
    void rearranged() {
        ledger.add(new Past(Map.of(), "", 0));
    }

    int transactions() {
        return ledger.size();
    }

    private String change(Map<String, Long> asked, String reward, int day) {
        if (held("gem") + asked.getOrDefault("gem", 0L) > 100) {
            return "balance-cap";
        }
        Map<String, Long> changes = new TreeMap<>(asked);
        changes.computeIfPresent("xp", (xp, amount) -> Math.min(amount, 50 - held("xp")));
        changes.forEach((asset, amount) -> held.merge(asset, amount, Long::sum));
        held.values().removeIf(amount -> amount == 0);
        ledger.add(new Past(changes, reward, day));
        counted.add(new Past(changes, reward, day));
        return "ok";
    }

    private long held(String asset) {
        return held.getOrDefault(asset, 0L);
    }
}
