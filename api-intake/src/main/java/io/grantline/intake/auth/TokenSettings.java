package io.grantline.intake.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.grantline.shared.SetupException;
import java.net.URI;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How one kind of token is verified: by a shared secret, or by a provider's published keys. */
public record TokenSettings(
        @Nullable String secret,
        @Nullable URI jwksUrl,
        @Nullable String issuer,
        @Nullable String audience,
        String idClaim) {

    private static final int MIN_SECRET_BYTES = 32;

    /** Throws a {@link SetupException} unless these are whole and safe, naming settings with the given prefix. */
    public void check(String prefix) {
        if ((secret == null) == (jwksUrl == null)) {
            throw new SetupException("Set either " + prefix + "SECRET or " + prefix + "JWKS_URL, and not both.");
        }
        if (secret != null && secret.getBytes(UTF_8).length < MIN_SECRET_BYTES) {
            throw new SetupException(prefix + "SECRET must be " + MIN_SECRET_BYTES + " bytes or longer.");
        }
        if (jwksUrl != null && (issuer == null || audience == null)) {
            throw new SetupException(prefix + "JWKS_URL needs " + prefix + "ISSUER and " + prefix + "AUDIENCE too.");
        }
        if (jwksUrl != null
                && !(("https".equals(jwksUrl.getScheme()) || "http".equals(jwksUrl.getScheme()))
                        && jwksUrl.getAuthority() != null)) {
            throw new SetupException(prefix + "JWKS_URL must be an http or https URL.");
        }
    }

    /** Whether whoever can get a token of one kind could use it, or sign one, as the other. */
    public boolean sharesIdentityWith(TokenSettings other) {
        if (secret != null || other.secret != null) {
            return Objects.equals(secret, other.secret);
        }
        return Objects.equals(issuer, other.issuer) && Objects.equals(audience, other.audience);
    }

    /** Leaves out the secret. */
    @Override
    public String toString() {
        return jwksUrl == null ? "a secret" : jwksUrl.toString();
    }
}
