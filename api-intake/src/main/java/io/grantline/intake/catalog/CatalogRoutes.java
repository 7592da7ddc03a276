package io.grantline.intake.catalog;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.PUT;
import static java.util.Objects.requireNonNull;

import io.grantline.economy.catalog.CatalogSource;
import io.grantline.intake.auth.Scope;
import io.grantline.intake.http.Api;
import io.grantline.intake.http.Reply;
import io.grantline.shared.catalog.CatalogStore;
import io.grantline.shared.catalog.CatalogVersion;

/** The calls that read, check and replace the catalog. */
public final class CatalogRoutes {
    record Receipt(int version) {}

    private final CatalogStore store;
    private final CurrentCatalog current;

    public CatalogRoutes(CatalogStore store, CurrentCatalog current) {
        this.store = store;
        this.current = current;
    }

    public void addTo(Api api) {
        api.forStaff(GET, "/v1/catalog", Scope.READ, call -> {
            call.requireNoQuery();
            return call.blocking(this::read);
        });
        api.forStaff(PUT, "/v1/catalog", Scope.ADMIN, call -> {
            boolean dryRun = call.query("dryRun").flag("dryRun");
            return call.body(CatalogSource.MAX_BYTES)
                    .thenCompose(file -> call.blocking(
                            () -> replace(CatalogSource.parse(file), requireNonNull(call.actor()), dryRun)));
        });
    }

    private Reply read() {
        CatalogVersion newest = store.newest();
        return Reply.ok(new CatalogDocument(newest.version(), newest.source().toJson()));
    }

    private Reply replace(CatalogSource next, String actor, boolean dryRun) {
        int version = dryRun ? store.check(next) : store.apply(next, actor);
        current.refresh();
        return Reply.ok(new Receipt(version));
    }
}
