package io.grantline.shared.request;

/** Where a request is stored. Without its player it can't be found, so nobody finds another's. */
public record RequestRef(String playerId, long requestId) {}
