package io.grantline.intake.auth;

import com.nimbusds.jwt.JWTClaimsSet;
import io.grantline.economy.PlayerIds;
import io.grantline.economy.Text;
import io.grantline.economy.problem.Code;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Turns a bearer token into a player's id or a staff member's name. The two kinds have separate keys. */
public final class Authenticator {
    private static final String BEARER = "Bearer ";
    private static final int MAX_ACTOR_LENGTH = 256;

    private final TokenVerifier players;
    private final TokenVerifier staff;
    private final String playerIdClaim;
    private final String actorClaim;

    public Authenticator(TokenSettings player, TokenSettings staff) {
        this.players = new TokenVerifier("player", player);
        this.staff = new TokenVerifier("staff", staff);
        this.playerIdClaim = player.idClaim();
        this.actorClaim = staff.idClaim();
    }

    /** Completes with the player's id. Verification that may have to fetch keys runs on the executor. */
    public CompletableFuture<String> player(@Nullable String authorization, Executor blocking) {
        return players.verify(bearer(authorization), blocking).thenApply(claims -> {
            String playerId = PlayerIds.normalise(text(claims, playerIdClaim));
            if (playerId == null) {
                throw Code.UNAUTHENTICATED.exception(
                        "The token's " + playerIdClaim + " claim must be the player's id: " + PlayerIds.RULE + ".");
            }
            return playerId;
        });
    }

    /** Completes with the actor's name, if the token has the scope. */
    public CompletableFuture<String> staff(@Nullable String authorization, Scope needed, Executor blocking) {
        return staff.verify(bearer(authorization), blocking).thenApply(claims -> {
            String actor = text(claims, actorClaim);
            if (actor.isEmpty() || actor.length() > MAX_ACTOR_LENGTH || !Text.isStorable(actor)) {
                throw Code.UNAUTHENTICATED.exception("The token's " + actorClaim + " claim must name the actor in 1 to "
                        + MAX_ACTOR_LENGTH + " characters.");
            }
            Collection<?> scopes = claims.getClaim("scope") instanceof List<?> list
                    ? list
                    : List.of(text(claims, "scope").split(" "));
            if (!needed.isAmong(scopes)) {
                throw Code.FORBIDDEN.exception("This call needs a token with the scope " + needed.text() + ".");
            }
            return actor;
        });
    }

    private static String bearer(@Nullable String authorization) {
        if (authorization == null || !authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            throw Code.UNAUTHENTICATED.exception("Send a token in the header Authorization: Bearer <JWT>.");
        }
        return authorization.substring(BEARER.length()).strip();
    }

    /** Some providers send ids as numbers. */
    private static String text(JWTClaimsSet claims, String name) {
        Object value = claims.getClaim(name);
        return value instanceof String || value instanceof Long ? value.toString() : "";
    }
}
