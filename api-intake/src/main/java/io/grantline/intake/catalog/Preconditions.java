package io.grantline.intake.catalog;

import io.grantline.intake.http.Query;
import io.grantline.shared.catalog.CatalogVersion;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads which version a caller means to replace, from {@code If-Match} (RFC 9110, 13.1.1) and {@code ifVersion}. */
final class Preconditions {
    /**
     * A proxy that compresses an answer marks its tag as weak, or adds a suffix such as {@code -gzip}. The tag still names
     * one document exactly, so both are passed over, where the RFC's strong comparison would refuse every edit.
     */
    private static final Pattern ENTITY_TAG = Pattern.compile("\"([^\"-]*+)[^\"]*+\"");

    private static final Pattern VERSION = Pattern.compile("[0-9]{1,9}");

    private Preconditions() {}

    static Predicate<CatalogVersion> read(List<String> ifMatch, @Nullable String ifVersion) {
        return byTag(ifMatch).and(byNumber(ifVersion));
    }

    /** A header that holds no tag matches nothing, so that a script's empty variable overwrites nothing. */
    private static Predicate<CatalogVersion> byTag(List<String> headers) {
        String list = String.join(",", headers);
        if (headers.isEmpty() || list.strip().equals("*")) {
            return any -> true;
        }
        List<String> tags =
                ENTITY_TAG.matcher(list).results().map(tag -> tag.group(1)).toList();
        return stored -> tags.contains(CatalogDocument.of(stored).tag());
    }

    private static Predicate<CatalogVersion> byNumber(@Nullable String given) {
        if (given != null && !VERSION.matcher(given).matches()) {
            throw Query.invalid("ifVersion", "a version's number", given);
        }
        return stored -> given == null || stored.version() == Integer.parseInt(given);
    }
}
