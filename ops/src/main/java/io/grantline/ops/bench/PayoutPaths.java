package io.grantline.ops.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.grantline.ops.payout.Payout;
import io.grantline.ops.payout.PayoutClient;
import io.grantline.ops.payout.Upload;
import io.grantline.shared.SetupException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Payouts to every player. A path first does, unmeasured, whatever it needs that has not been done. */
final class PayoutPaths {
    private static final int LIVE_CLAIMS_PER_SECOND = 200;

    private final Rig rig;
    private final int players;
    private final Progress progress;
    private final PayoutClient payouts;
    private final PayoutLedger ledger;
    private @Nullable Path list;
    private @Nullable Payout currency;

    PayoutPaths(Rig rig, int players, Progress progress) {
        this.rig = rig;
        this.players = players;
        this.progress = progress;
        this.payouts = new PayoutClient(rig.admin(), progress.err());
        this.ledger = new PayoutLedger(players);
    }

    Measurement upload() throws IOException, SQLException {
        list();
        long start = begin("Uploading the list");
        currency = upload(PayoutReward.CURRENCY);
        return since(start);
    }

    Measurement payCurrency() throws IOException, SQLException {
        Payout ready = currency == null ? upload(PayoutReward.CURRENCY) : currency;
        long start = begin("Paying a currency");
        currency = pay(ready, PayoutReward.CURRENCY);
        return since(start);
    }

    Measurement export() throws IOException, SQLException {
        String payoutId = paidCurrency().id();
        long start = begin("Exporting the rows");
        try (var csv = new BufferedReader(new InputStreamReader(payouts.rows(payoutId, ""), UTF_8))) {
            requireAll(
                    "exported as granted",
                    csv.lines().filter(row -> row.contains(",granted,")).count());
        }
        return since(start);
    }

    Measurement revoke() throws IOException, SQLException {
        String payoutId = paidCurrency().id();
        long start = begin("Revoking the currency");
        requireAll("revoked", payouts.follow(payouts.act(payoutId, "revoke")).rows("revoked"));
        ledger.expect(PayoutReward.CURRENCY, -1);
        return since(start);
    }

    Measurement payItem() throws IOException, SQLException {
        Payout ready = upload(PayoutReward.ITEM);
        long start = begin("Paying an item");
        pay(ready, PayoutReward.ITEM);
        return since(start);
    }

    /** The rate is the payout's, and the latencies are those of the claims beside it. */
    Measurement payBesideClaims(Claims claims) throws IOException, SQLException {
        Payout ready = upload(PayoutReward.BESIDE_CLAIMS);
        long start = begin("Paying a currency beside live claims");
        try (var live = new SteadyLoad(rig.port(), LIVE_CLAIMS_PER_SECOND, claims)) {
            pay(ready, PayoutReward.BESIDE_CLAIMS);
            double perSecond = since(start).perSecond();
            return live.finish(perSecond);
        }
    }

    LedgerCheck check(Connection database) throws SQLException {
        return ledger.check(database);
    }

    private Payout paidCurrency() throws IOException, SQLException {
        if (currency == null || currency.rows("granted") == 0) {
            payCurrency();
        }
        return requireNonNull(currency);
    }

    private Payout upload(PayoutReward reward) throws IOException, SQLException {
        return payouts.upload(new Upload("?reason=bench&reward=" + reward.id(), list(), reward.id()));
    }

    private Payout pay(Payout ready, PayoutReward reward) {
        Payout paid = payouts.follow(payouts.act(ready.id(), "start"));
        requireAll("granted", paid.rows("granted"));
        ledger.expect(reward, 1);
        return paid;
    }

    /** The file of all players. By the time it is returned, each of them has a transaction. */
    private Path list() throws IOException, SQLException {
        if (list == null) {
            progress.say("Giving each player an earlier transaction");
            list = Population.create(rig, players);
            pay(upload(PayoutReward.EARLIER), PayoutReward.EARLIER);
        }
        return list;
    }

    private long begin(String step) {
        progress.say(step);
        return System.nanoTime();
    }

    private Measurement since(long startNanos) {
        return new Measurement(1, players * 1e9 / (System.nanoTime() - startNanos), null, 0);
    }

    private void requireAll(String what, long rows) {
        if (rows != players) {
            throw new SetupException(rows + " of a payout's " + players + " rows were " + what + ".");
        }
    }
}
