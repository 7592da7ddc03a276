package io.grantline.intake.catalog;

import com.fasterxml.jackson.annotation.JsonRawValue;

/** A version of the catalog in the API. */
record CatalogDocument(int version, @JsonRawValue String catalog) {}
