package io.grantline.intake.http;

import io.grantline.economy.problem.Code;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** A response's body for a blocking thread to write. Each write waits until the caller has taken it. */
final class ReplyStream extends OutputStream {
    private static final Duration LONGEST_STALL = Duration.ofMinutes(1);

    private final HttpServerResponse response;
    private final String contentType;

    ReplyStream(HttpServerResponse response, String contentType) {
        this.response = response;
        this.contentType = contentType;
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (!response.headWritten()) {
            response.setChunked(true)
                    .putHeader(HttpHeaders.CONTENT_TYPE, contentType)
                    .putHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        }
        try {
            response.write(Buffer.buffer(length).appendBytes(bytes, offset, length))
                    .toCompletionStage()
                    .toCompletableFuture()
                    .orTimeout(LONGEST_STALL.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        } catch (CompletionException callerLeft) {
            throw Code.INVALID_REQUEST.exception("The caller stopped reading.");
        }
    }
}
