package io.grantline.shared.account;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonRawValue;
import io.grantline.economy.IdFormat;
import io.grantline.economy.account.Account;
import io.grantline.economy.account.Effect;
import io.grantline.economy.account.Tally;
import io.grantline.economy.account.Transaction;
import io.grantline.economy.json.Json;
import io.grantline.economy.operation.Kind;
import io.grantline.shared.db.RowReader;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of the ledger. What the transaction touched is held as JSON text, null where it does not apply, because it is
 * only ever stored and shown.
 *
 * @param revokes the number of the transaction that this one takes back, or 0
 */
public record LedgerEntry(
        String playerId,
        long playerNumber,
        long number,
        Instant at,
        Origin origin,
        @Nullable Tally tally,
        long revokes,
        String changes,
        String balances,
        @Nullable String stacks,
        @Nullable String removedStackIds,
        @Nullable String inbox,
        @Nullable String shortfall) {

    public static LedgerEntry of(Account account, Transaction transaction, Instant at, Origin origin) {
        Effect effect = transaction.effect();
        Transaction.Revocation revocation = transaction.revocation();
        return new LedgerEntry(
                account.playerId(),
                account.number(),
                transaction.number(),
                at,
                origin,
                transaction.tally(),
                revocation == null ? 0 : revocation.number(),
                Json.write(effect.changes()),
                Json.write(effect.balances()),
                effect.stacks().isEmpty() ? null : Json.write(effect.stacks()),
                effect.removedStackIds().isEmpty() ? null : Json.write(effect.removedStackIds()),
                effect.inbox().isEmpty() ? null : Json.write(effect.inbox()),
                revocation == null ? null : Json.write(revocation.shortfall()));
    }

    /** Reads every column of {@code transactions}, and {@code player_number}. */
    public static LedgerEntry read(ResultSet row) throws SQLException {
        return new LedgerEntry(
                row.getString("player_id"),
                row.getLong("player_number"),
                row.getLong("number"),
                RowReader.instant(row, "at"),
                new Origin(
                        Kind.of(row.getString("operation")),
                        row.getLong("request_id"),
                        row.getLong("payout_id"),
                        row.getString("actor"),
                        row.getString("reason"),
                        row.getString("campaign"),
                        row.getString("event_id")),
                tally(row),
                row.getLong("revokes"),
                row.getString("changes"),
                row.getString("balances"),
                row.getString("stacks"),
                row.getString("removed_stack_ids"),
                row.getString("inbox"),
                row.getString("shortfall"));
    }

    static @Nullable Tally tally(ResultSet row) throws SQLException {
        String rewardId = row.getString("reward_id");
        return rewardId == null ? null : new Tally(rewardId, RowReader.instant(row, "tally_at"), row.getInt("tally"));
    }

    public String transactionId() {
        return IdFormat.TRANSACTION.format(playerNumber, number);
    }

    /** The entry as callers see it, given the number of the transaction that revoked it, or 0. */
    public Document document(long revokedBy, boolean forStaff) {
        return new Document(
                transactionId(),
                playerId,
                at,
                origin.operation().text(),
                changes,
                balances,
                stacks,
                removedStackIds,
                inbox,
                rewardId(),
                origin.requestId() == 0 ? null : IdFormat.REQUEST.format(origin.requestId()),
                origin.payoutId() == 0 ? null : IdFormat.PAYOUT.format(origin.payoutId()),
                origin.campaign(),
                origin.eventId(),
                idOf(revokes),
                idOf(revokedBy),
                shortfall,
                forStaff ? origin.actor() : null,
                forStaff ? origin.reason() : null);
    }

    /** The {@code result} of the request that made this entry. Replays depend on every release writing it the same. */
    public String resultJson() {
        return Json.write(new Result(
                transactionId(),
                rewardId(),
                changes,
                balances,
                requireNonNullElse(stacks, "[]"),
                requireNonNullElse(removedStackIds, "[]"),
                requireNonNullElse(inbox, "{}"),
                idOf(revokes),
                shortfall));
    }

    private @Nullable String rewardId() {
        return tally == null ? null : tally.rewardId();
    }

    private @Nullable String idOf(long otherNumber) {
        return otherNumber == 0 ? null : IdFormat.TRANSACTION.format(playerNumber, otherNumber);
    }

    record Result(
            String transactionId,
            @Nullable String rewardId,
            @JsonRawValue String changes,
            @JsonRawValue String balances,
            @JsonRawValue String stacks,
            @JsonRawValue String removedStackIds,
            @JsonRawValue String inbox,
            @Nullable String revokes,
            @JsonRawValue @Nullable String shortfall) {}

    /** A transaction in the API. */
    public record Document(
            String transactionId,
            String playerId,
            Instant at,
            String operation,
            @JsonRawValue String changes,
            @JsonRawValue String balances,
            @JsonRawValue @Nullable String stacks,
            @JsonRawValue @Nullable String removedStackIds,
            @JsonRawValue @Nullable String inbox,
            @Nullable String rewardId,
            @Nullable String requestId,
            @Nullable String payoutId,
            @Nullable String campaign,
            @Nullable String eventId,
            @Nullable String revokes,
            @Nullable String revokedBy,
            @JsonRawValue @Nullable String shortfall,
            @Nullable String actor,
            @Nullable String reason) {}
}
