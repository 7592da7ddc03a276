package io.grantline.intake.player;

import static io.vertx.core.http.HttpMethod.GET;

import io.grantline.economy.account.Account;
import io.grantline.economy.operation.Terms;
import io.grantline.intake.http.Api;
import io.grantline.intake.http.Call;
import io.grantline.intake.http.Paging;
import io.grantline.shared.account.Players;
import io.grantline.shared.catalog.CatalogStore;
import io.grantline.shared.db.Database;
import io.grantline.shared.db.Pace;
import io.grantline.shared.db.Session;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** The calls that tell a player which rewards can be claimed now, and how far along each campaign is. */
public final class ProspectRoutes {
    private final Database database;
    private final CatalogStore catalogs;
    private final Clock clock;

    public ProspectRoutes(Database database, CatalogStore catalogs, Clock clock) {
        this.database = database;
        this.catalogs = catalogs;
        this.clock = clock;
    }

    public void addTo(Api api) {
        addList(api, "/rewards", Offer::list, Offer::rewardId);
        addList(api, "/campaigns", Standing::list, Standing::campaign);
    }

    private <R> void addList(Api api, String path, Function<Prospects, List<R>> list, Function<R, Object> cursor) {
        api.forPlayer(GET, path, call -> {
            Paging paging = Paging.of(call.query("limit", "after"));
            return call.blocking(() -> paging.reply(
                    database.transact(Pace.SNAPSHOT, session -> list.apply(read(session, call, paging))),
                    cursor,
                    item -> item));
        });
    }

    private Prospects read(Session session, Call call, Paging paging) {
        Supplier<Map<String, Account>> accounts = Players.read(session, List.of(call.playerId()));
        Terms terms = new Terms(catalogs.newest(session).get().catalog(), clock.instant());
        return new Prospects(session, call, paging, terms, accounts.get());
    }
}
