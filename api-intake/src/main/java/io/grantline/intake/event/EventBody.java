package io.grantline.intake.event;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.economy.event.EventReader;
import io.grantline.economy.event.GameEvent;
import io.grantline.economy.json.StrictJson;
import io.grantline.economy.json.TreeSize;
import io.grantline.economy.problem.Code;
import io.grantline.economy.problem.Mistakes;
import io.grantline.economy.problem.ProblemException;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Reads the events in a call's body one at a time, so that the memory it takes is that of the largest. */
final class EventBody {
    private static final EventReader.Headers STRUCTURED = name -> null;

    private final LongConsumer reserve;
    private final Consumer<GameEvent> action;
    private final Mistakes mistakes = new Mistakes();
    private long reservedBytes;
    private long eventBytes;

    private EventBody(LongConsumer reserve, Consumer<GameEvent> action) {
        this.reserve = reserve;
        this.action = action;
    }

    /** Throws, once all are read, one problem that names each event which was malformed or which the action refused. */
    static void forEachEvent(
            EventReader.Headers headers, byte[] body, LongConsumer reserve, Consumer<GameEvent> action) {
        EventBody events = new EventBody(reserve, action);
        if (!EventReader.isBinary(headers) && StrictJson.isArray(body)) {
            StrictJson.forEachElement(body, (event, index) -> events.read("[" + index + "]", STRUCTURED, event));
        } else {
            events.read("", headers, body);
        }
        events.mistakes.throwIfAny(Code.INVALID_REQUEST);
    }

    private void read(String path, EventReader.Headers headers, byte[] event) {
        eventBytes = 0;
        try {
            action.accept(EventReader.read(EventReader.document(headers, event, this::parse), null, this::parse));
        } catch (ProblemException e) {
            if (e.problem().code() == Code.TOO_LARGE) {
                Mistakes tooLarge = new Mistakes();
                tooLarge.add(path, e.problem().detail());
                tooLarge.throwIfAny(Code.TOO_LARGE);
            }
            mistakes.add(path, e.problem().detail());
        }
    }

    private JsonNode parse(byte[] json) {
        eventBytes += TreeSize.ofJson(json);
        if (eventBytes > reservedBytes) {
            reserve.accept(eventBytes - reservedBytes);
            reservedBytes = eventBytes;
        }
        return StrictJson.parse(json);
    }
}
