package io.grantline.ops.embedded;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;

/** Ports on this machine's loopback address. */
public final class Loopback {
    public static final String HOST = "127.0.0.1";

    private Loopback() {}

    public static URI url(int port) {
        return URI.create("http://" + HOST + ":" + port);
    }

    public static int freePort() {
        try {
            return bind(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static boolean isFree(int port) {
        try {
            bind(port);
            return true;
        } catch (IOException busy) {
            return false;
        }
    }

    private static int bind(int port) throws IOException {
        try (var socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return socket.getLocalPort();
        }
    }
}
