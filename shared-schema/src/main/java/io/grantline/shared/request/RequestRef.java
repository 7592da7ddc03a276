package io.grantline.shared.request;

import io.grantline.economy.IdFormat;

/** Names a request. Without its player it can't be found, so nobody finds another's. */
public record RequestRef(String playerId, long requestId) {
    /** The id that callers see. */
    public String publicId() {
        return IdFormat.REQUEST.format(requestId);
    }
}
