package io.grantline.economy.event;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;

/** Something that happened to a player. Its source and id name it, however often it is delivered. */
public record GameEvent(String source, String id, String type, String playerId, Instant time, JsonNode data) {}
