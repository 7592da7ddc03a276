package io.grantline.economy.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import java.io.IOException;
import java.time.Instant;

/** Writes a time in RFC 3339. A batch repeats one time in every document, so the last text is kept. */
final class InstantSerializer extends JsonSerializer<Instant> {
    private record Written(Instant time, String text) {}

    private volatile Written last = new Written(Instant.EPOCH, Instant.EPOCH.toString());

    @Override
    public void serialize(Instant time, JsonGenerator out, SerializerProvider provider) throws IOException {
        Written written = last;
        if (!written.time().equals(time)) {
            written = new Written(time, time.toString());
            last = written;
        }
        out.writeString(written.text());
    }
}
