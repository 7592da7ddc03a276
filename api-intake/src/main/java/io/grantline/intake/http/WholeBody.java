package io.grantline.intake.http;

import static java.util.Objects.requireNonNullElse;

import io.grantline.economy.problem.Code;
import io.grantline.economy.problem.ProblemException;
import io.grantline.intake.connection.Exchange;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Gathers a request's body in memory, on its event loop. */
final class WholeBody {
    private static final byte[] EMPTY = new byte[0];

    private final CompletableFuture<byte[]> result = new CompletableFuture<>();
    private final List<Buffer> parts = new ArrayList<>();
    private final int maxBytes;
    private int length;

    private WholeBody(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    static CompletableFuture<byte[]> read(HttpServerRequest request, Exchange exchange, Caller caller, int maxBytes) {
        long declared = Long.parseLong(requireNonNullElse(request.getHeader(HttpHeaders.CONTENT_LENGTH), "0"));
        if (declared > maxBytes) {
            throw tooLarge(maxBytes);
        }
        if (declared == 0 && !request.headers().contains(HttpHeaders.TRANSFER_ENCODING)) {
            return CompletableFuture.completedFuture(EMPTY);
        }
        WholeBody body = new WholeBody(maxBytes);
        // A call that waits for its caller reserves nothing, so a stalled one can always be evicted.
        exchange.release();
        exchange.onAbort(body::fail);
        request.exceptionHandler(lost -> body.fail(Code.INVALID_REQUEST.exception("The body was cut short.")));
        request.handler(body::add);
        request.endHandler(end -> body.finish(() -> exchange.admit(caller.key())));
        request.resume();
        return body.result;
    }

    private void add(Buffer part) {
        if (length + part.length() > maxBytes) {
            fail(tooLarge(maxBytes));
        } else if (!result.isDone()) {
            parts.add(part);
            length += part.length();
        }
    }

    private void finish(Runnable admit) {
        if (result.isDone()) {
            return;
        }
        try {
            admit.run();
        } catch (RuntimeException noRoom) {
            fail(noRoom);
            return;
        }
        byte[] whole = new byte[length];
        int position = 0;
        for (Buffer part : parts) {
            part.getBytes(whole, position);
            position += part.length();
        }
        parts.clear();
        result.complete(whole);
    }

    private void fail(RuntimeException cause) {
        parts.clear();
        result.completeExceptionally(cause);
    }

    private static ProblemException tooLarge(int maxBytes) {
        return Code.TOO_LARGE.exception(
                "The body is over this call's limit of " + (maxBytes >> 10) + " KiB. Send less.");
    }
}
