package io.grantline.shared.catalog;

import io.grantline.economy.catalog.CatalogChanges;
import io.grantline.economy.catalog.CatalogSource;
import io.grantline.economy.catalog.Change;
import java.util.List;

/** What storing a catalog does: the version that is current afterwards, and how it differs from the one before. */
public record CatalogEdit(CatalogVersion result, List<Change> changes) {
    static CatalogEdit from(CatalogVersion before, CatalogSource next) {
        List<Change> changes = CatalogChanges.between(before.source(), next);
        return changes.isEmpty() && before.version() > 0
                ? new CatalogEdit(before, changes)
                : new CatalogEdit(new CatalogVersion(before.version() + 1, next), changes);
    }
}
