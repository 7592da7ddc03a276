package io.grantline.ops.payout;

import com.fasterxml.jackson.databind.JsonNode;

/** A payout's document, as the API last gave it. */
public record Payout(JsonNode json) {
    public String id() {
        return json.path("payoutId").asText();
    }

    public String state() {
        return json.path("state").asText();
    }

    public long count(String field) {
        return json.path(field).asLong();
    }

    public long rows(String outcome) {
        return json.path("outcomes").path(outcome).asLong();
    }

    boolean is(String state) {
        return state().equals(state);
    }

    /** Whether workers are paying it or taking it back. */
    boolean isMoving() {
        return is("RUNNING") || is("REVOKING");
    }
}
