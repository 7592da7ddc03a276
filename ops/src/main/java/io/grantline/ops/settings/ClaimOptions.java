package io.grantline.ops.settings;

import io.grantline.intake.auth.TokenSettings;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The claims that tokens carry: the same for the commands that sign them and the servers that check them. */
public final class ClaimOptions {
    public static final String SUBJECT = "sub";

    @Setting
    @Option(names = "--player-issuer", paramLabel = "ISS", description = "The iss of player tokens.")
    private @Nullable String playerIssuer;

    @Setting
    @Option(names = "--player-audience", paramLabel = "AUD", description = "The aud of player tokens.")
    private @Nullable String playerAudience;

    @Setting
    @Option(
            names = "--player-id-claim",
            paramLabel = "CLAIM",
            description = "The claim that holds the player id. Default: ${DEFAULT-VALUE}.")
    private String playerIdClaim = SUBJECT;

    @Setting
    @Option(names = "--staff-issuer", paramLabel = "ISS", description = "The iss of staff tokens.")
    private @Nullable String staffIssuer;

    @Setting
    @Option(names = "--staff-audience", paramLabel = "AUD", description = "The aud of staff tokens.")
    private @Nullable String staffAudience;

    public TokenSettings player(@Nullable String secret, @Nullable URI jwksUrl) {
        return new TokenSettings(secret, jwksUrl, playerIssuer, playerAudience, playerIdClaim);
    }

    public TokenSettings staff(@Nullable String secret, @Nullable URI jwksUrl) {
        return new TokenSettings(secret, jwksUrl, staffIssuer, staffAudience, SUBJECT);
    }
}
