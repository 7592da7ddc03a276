package io.grantline.shared.catalog;

import io.grantline.economy.catalog.Catalog;
import io.grantline.economy.catalog.CatalogSource;

/** A catalog and its number. Version 0 is the empty catalog of a new database. */
public record CatalogVersion(int version, CatalogSource source) {
    static final CatalogVersion NONE = new CatalogVersion(0, CatalogSource.ofStored("{}"));

    public Catalog catalog() {
        return source.catalog();
    }
}
