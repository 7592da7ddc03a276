package io.grantline.ops.bench.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.grantline.shared.SetupException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** One connection of a {@link Load}, and the call that it has in flight. */
final class Caller {
    private final SocketChannel socket;
    private Call call;
    private long startNanos;
    private String received = "";

    Caller(SocketChannel socket, Call first) throws IOException {
        this.socket = socket;
        call = first;
        begin(first);
    }

    static SocketChannel connect(int port) throws IOException {
        return SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
                .setOption(StandardSocketOptions.TCP_NODELAY, true);
    }

    void begin(Call next) throws IOException {
        call = next;
        startNanos = System.nanoTime();
        send();
    }

    void send() throws IOException {
        ByteBuffer request = ByteBuffer.wrap(call.request().getBytes(ISO_8859_1));
        // The socket is idle and requests are small, so one write nearly always takes it all.
        while (request.hasRemaining()) {
            socket.write(request);
        }
    }

    /** Reads what has arrived, and returns the reply if that completes it. */
    @Nullable
    Reply receive(ByteBuffer scratch) throws IOException {
        int length = socket.read(scratch.clear());
        if (length < 0) {
            throw new SetupException("The service closed a connection under load.");
        }
        String part = new String(scratch.array(), scratch.arrayOffset(), length, ISO_8859_1);
        String all = received.isEmpty() ? part : received + part;
        Reply reply = Reply.parse(all);
        received = reply == null ? all : "";
        return reply;
    }

    /** Ends the call, and returns how many nanoseconds it took. */
    long finish(Reply reply) {
        long latencyNanos = System.nanoTime() - startNanos;
        if (reply.status() != 200) {
            throw new SetupException("A call under load was answered " + reply.status() + ": " + reply.body());
        }
        call.onSuccess().accept(reply.body());
        return latencyNanos;
    }
}
