package io.grantline.intake.http;

import static java.util.Objects.requireNonNullElse;

import io.grantline.economy.problem.Code;
import io.vertx.core.Context;
import io.vertx.core.http.HttpServerRequest;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** A request's body for a blocking thread to read. The caller sends no faster than it is read. */
final class BodyStream extends InputStream {
    private static final int PARTS_IN_FLIGHT = 64;
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);
    private static final byte[] END = new byte[0];
    private static final byte[] LOST = new byte[0];

    private final HttpServerRequest request;
    private final Context loop;
    private final BlockingQueue<byte[]> parts = new LinkedBlockingQueue<>();
    private byte[] part = new byte[0];
    private int position;
    private long partsTaken;

    /** Call it on the request's event loop, while the request is paused. */
    BodyStream(HttpServerRequest request, Context loop) {
        this.request = request;
        this.loop = loop;
        request.handler(buffer -> parts.add(buffer.getBytes()));
        request.endHandler(end -> parts.add(END));
        request.exceptionHandler(fault -> parts.add(LOST));
        request.fetch(PARTS_IN_FLIGHT);
    }

    @Override
    public int read() {
        return advance() ? Byte.toUnsignedInt(part[position++]) : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (!advance()) {
            return -1;
        }
        int count = Math.min(length, part.length - position);
        System.arraycopy(part, position, into, offset, count);
        position += count;
        return count;
    }

    /** Waits for more bytes, and returns false at the end. A body that is cut short never looks like one that ended. */
    private boolean advance() {
        while (position == part.length && part != END) {
            if (part == LOST) {
                throw Code.INVALID_REQUEST.exception("The body was cut short, and nothing was stored. Send it again.");
            }
            part = nextPart();
            position = 0;
            if (++partsTaken % (PARTS_IN_FLIGHT / 2) == 0) {
                loop.runOnContext(now -> request.fetch(PARTS_IN_FLIGHT / 2));
            }
        }
        return part != END;
    }

    private byte[] nextPart() {
        try {
            return requireNonNullElse(parts.poll(LONGEST_SILENCE.toMillis(), TimeUnit.MILLISECONDS), LOST);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RejectedExecutionException(e);
        }
    }
}
