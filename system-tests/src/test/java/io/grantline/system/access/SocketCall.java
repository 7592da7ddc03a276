package io.grantline.system.access;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.grantline.system.fixture.Api;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.UUID;

/** A call on a socket of its own, for a caller who is slower or stranger than an HTTP client can be. */
final class SocketCall implements AutoCloseable {
    /** The status of a call whose connection was closed without an answer. */
    static final int CLOSED = 0;

    private final Socket socket = new Socket();

    SocketCall(Api server) {
        try {
            socket.setSoTimeout(90_000);
            socket.setReceiveBufferSize(4_096);
            socket.setSoLinger(true, 0); // Frees the port at once.
            socket.connect(new InetSocketAddress(
                    server.address().getHost(), server.address().getPort()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The head of a call such as {@code GET /v1/wallet}, with the token and a fresh key. */
    static String head(Api caller, String call, long bodyBytes) {
        return String.join(
                "\r\n",
                call + " HTTP/1.1",
                "Host: localhost",
                "Authorization: Bearer " + caller.token(),
                "Idempotency-Key: " + UUID.randomUUID(),
                "Content-Length: " + bodyBytes,
                "\r\n");
    }

    /** Sends the head, and none of the body yet. */
    static SocketCall begin(Api caller, String call, long bodyBytes) {
        return new SocketCall(caller).send(head(caller, call, bodyBytes));
    }

    SocketCall send(String text) {
        return send(text.getBytes(ISO_8859_1));
    }

    SocketCall send(byte[] bytes) {
        try {
            socket.getOutputStream().write(bytes);
        } catch (IOException hungUp) {
            // The status tells.
        }
        return this;
    }

    boolean isAnswered() {
        try {
            return socket.getInputStream().available() > 0;
        } catch (IOException reset) {
            return false;
        }
    }

    /** Waits for the answer to begin. */
    int status() {
        try {
            var line = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1), 64).readLine();
            return line == null ? CLOSED : Integer.parseInt(line.split(" ", -1)[1]);
        } catch (SocketException reset) {
            return CLOSED;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
