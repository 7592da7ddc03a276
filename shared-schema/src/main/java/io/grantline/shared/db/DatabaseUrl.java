package io.grantline.shared.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.grantline.shared.SetupException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Properties;
import org.postgresql.Driver;

/** Where the database is. It may hold a password, so only {@link #toString} is fit to show. */
public final class DatabaseUrl {
    private final String jdbcUrl;
    private final Properties properties;

    private DatabaseUrl(String jdbcUrl, Properties properties) {
        this.jdbcUrl = jdbcUrl;
        this.properties = properties;
    }

    /** Reads {@code jdbc:postgresql://...} or {@code postgres://user:password@host:port/database}. */
    public static DatabaseUrl parse(String url) {
        Properties credentials = new Properties();
        String jdbcUrl = url.startsWith("jdbc:") ? url : toJdbc(url, credentials);
        if (Driver.parseURL(jdbcUrl, null) == null) {
            throw malformed();
        }
        return new DatabaseUrl(jdbcUrl, credentials);
    }

    private static String toJdbc(String url, Properties credentials) {
        URI uri;
        try {
            uri = new URI(url);
        } catch (URISyntaxException e) {
            throw malformed(); // The cause would repeat the password.
        }
        String authority = uri.getRawAuthority();
        if (authority == null || !("postgres".equals(uri.getScheme()) || "postgresql".equals(uri.getScheme()))) {
            throw malformed();
        }
        int at = authority.lastIndexOf('@');
        if (at >= 0) {
            String[] parts = authority.substring(0, at).replace("+", "%2B").split(":", 2);
            credentials.setProperty("user", URLDecoder.decode(parts[0], UTF_8));
            if (parts.length == 2) {
                credentials.setProperty("password", URLDecoder.decode(parts[1], UTF_8));
            }
        }
        return "jdbc:postgresql://" + authority.substring(at + 1)
                + (uri.getRawPath().isEmpty() ? "/" : uri.getRawPath())
                + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery());
    }

    private static SetupException malformed() {
        return new SetupException("GRANTLINE_DATABASE_URL must look like postgres://user:password@host:5432/database "
                + "(with special characters percent-encoded) or jdbc:postgresql://host:5432/database?user=...");
    }

    public String jdbcUrl() {
        return jdbcUrl;
    }

    /** The user and password, where the JDBC URL does not carry them. */
    public Properties properties() {
        return (Properties) properties.clone();
    }

    @Override
    public String toString() {
        return jdbcUrl.replaceFirst("^jdbc:postgresql://([^/]*@)?", "").replaceFirst("\\?.*", "");
    }
}
