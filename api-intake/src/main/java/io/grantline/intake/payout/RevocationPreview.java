package io.grantline.intake.payout;

import io.grantline.economy.account.Account;
import io.grantline.economy.account.Supplies;
import io.grantline.economy.operation.Terms;
import io.grantline.shared.account.AccountLoader;
import io.grantline.shared.account.Players;
import io.grantline.shared.catalog.CatalogStore;
import io.grantline.shared.db.Database;
import io.grantline.shared.db.Pace;
import io.grantline.shared.db.Session;
import io.grantline.shared.payout.Chunk;
import io.grantline.shared.payout.Line;
import io.grantline.shared.payout.Payout;
import io.grantline.shared.payout.Progress;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Works out what revoking a payout would take back, by the rules that would do it, and writes nothing. */
public final class RevocationPreview {
    private final Database database;
    private final CatalogStore catalogs;
    private final PayoutLines lines;

    public RevocationPreview(Database database, CatalogStore catalogs, PayoutLines lines) {
        this.database = database;
        this.catalogs = catalogs;
        this.lines = lines;
    }

    /** What revoking the rows that are still granted would do, as players' holdings stand now. */
    Progress of(Payout payout, Payout.Revocation how) {
        Progress preview = Progress.none();
        lines.forEachChunk(payout.payoutId(), chunk -> {
            List<Line> granted = chunk.linesThatAre(Line.GRANTED);
            if (!granted.isEmpty()) {
                database.run(Pace.SNAPSHOT, session -> decide(session, granted, how, preview));
            }
        });
        return preview;
    }

    private void decide(Session session, List<Line> granted, Payout.Revocation how, Progress preview) {
        AccountLoader loader = new AccountLoader(
                Players.read(session, Chunk.playerIds(granted)).get());
        Terms terms = new Terms(catalogs.newest(session).get().catalog(), Instant.EPOCH);
        granted.forEach(line ->
                line.revoke(loader.account(line.playerId()), how).declare(loader.needsOf(line.playerId()), terms));
        loader.load(session, terms.catalog());
        for (Line line : granted) {
            Account account = loader.account(line.playerId());
            preview.record(
                    line, line.revoke(account, how).applyTo(account, terms, terms.catalog(), new Supplies(Map.of())));
        }
    }
}
