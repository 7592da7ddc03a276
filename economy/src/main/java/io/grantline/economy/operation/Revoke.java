package io.grantline.economy.operation;

import io.grantline.economy.Amounts;
import io.grantline.economy.IdFormat;
import io.grantline.economy.Text;
import io.grantline.economy.account.Decision;
import io.grantline.economy.account.Draft;
import io.grantline.economy.account.Needs;
import io.grantline.economy.account.PastTransaction;
import io.grantline.economy.account.Tally;
import io.grantline.economy.account.Transaction;
import io.grantline.economy.json.Fields;
import io.grantline.economy.problem.Code;
import java.util.Map;
import java.util.TreeMap;

/**
 * Takes back what one transaction gave.
 *
 * @param debt lets currencies go negative, instead of reporting a shortfall
 * @param reopen makes the reward claimable again, and returns its supply
 */
public record Revoke(String transactionId, boolean debt, boolean reopen) implements Operation {
    public static Revoke read(Fields body) {
        return new Revoke(body.text("transactionId", 128), body.flag("debt"), body.flag("reopen"));
    }

    @Override
    public Kind kind() {
        return Kind.REVOKE;
    }

    @Override
    public void declare(Needs needs, Terms terms) {
        needs.transactionIds().add(transactionId);
    }

    @Override
    public Decision decide(Draft draft, Terms terms) {
        long number = IdFormat.TRANSACTION.parse(draft.account().number(), transactionId);
        PastTransaction past = draft.account().history().find(number);
        if (past == null) {
            return Decision.refuse(
                    Code.TRANSACTION_NOT_FOUND,
                    "The player has no transaction " + Text.quote(transactionId) + ". Find its id in the ledger.");
        }
        if (past.revoked()) {
            return Decision.refuse(Code.ALREADY_REVOKED, "Transaction " + transactionId + " has been revoked already.");
        }
        Tally granted = past.tally() != null && past.tally().weight() > 0 ? past.tally() : null;
        if (granted == null && past.changes().values().stream().noneMatch(amount -> amount > 0)) {
            return Decision.refuse(
                    Code.NOT_REVOCABLE,
                    "Transaction " + transactionId + " gave nothing and claimed no reward. Use an adjustment instead.");
        }
        Map<String, Long> shortfall = takeBack(draft, past.changes());
        Tally tally = granted == null ? null : new Tally(granted.rewardId(), granted.at(), reopen ? -1 : 0);
        return draft.finish(tally, new Transaction.Revocation(number, shortfall));
    }

    private Map<String, Long> takeBack(Draft draft, Map<String, Long> changes) {
        Map<String, Long> shortfall = new TreeMap<>();
        changes.forEach((asset, given) -> {
            if (given > 0) {
                long floor = debt && draft.isCurrency(asset) ? -Amounts.MAX : 0;
                long taken = Math.min(given, Math.max(0, draft.held(asset) - floor));
                draft.take(asset, taken);
                if (taken < given) {
                    shortfall.put(asset, given - taken);
                }
            }
        });
        return shortfall;
    }
}
