package io.grantline.system.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fault.cluster.Patience;
import io.grantline.system.fixture.Api;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Event;
import io.grantline.system.fixture.Player;
import io.grantline.system.fixture.Program;
import io.grantline.system.fixture.Terminal;
import io.grantline.system.fixture.Tokens;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Fills each buffer of an intake with a 256 MiB heap. {@code -Dmemory.scale=10} sends ten times as much. */
class MemoryIT {
    private static final int SCALE = Integer.getInteger("memory.scale", 1);

    /** The most sockets that this process keeps open. Past it, the oldest caller leaves. */
    private static final int MAX_OPEN = 18_000;

    /** The launcher's collector, under which the least of a heap can be filled. */
    private static final String JAVA_OPTS = "-Xmx256m -XX:+ExitOnOutOfMemoryError -XX:-UseSerialGC -XX:+UseParallelGC";

    private static final String CLAIM = "POST /v1/rewards/tip/claim";

    @RegisterExtension
    static final Deployment game = new Deployment();

    @TempDir
    static Path folder;

    private static Terminal terminal;
    private static Program intake;

    private final Deque<SocketCall> open = new ArrayDeque<>();

    @BeforeEach
    void startUnlessRunning() throws IOException {
        if (intake == null || !intake.isAlive()) {
            terminal = new Terminal(Files.createTempDirectory(folder, "intake"))
                    .export(game.environment())
                    .export(Map.of("JAVA_OPTS", JAVA_OPTS));
            intake = terminal.grantline("intake").awaitOutput("Ready");
        }
    }

    @AfterEach
    void othersAreServed() {
        try {
            assertThat(intake.isAlive()).as("%s", intake).isTrue();
            Player other = game.newPlayer();
            String event = Event.of("login", other.id()).json().toString();
            assertThat(statusOf(terminal.api().player(other.id()).api(), CLAIM, "{}"))
                    .isEqualTo(202);
            assertThat(statusOf(terminal.api().staff("grant"), "POST /v1/events", event))
                    .isEqualTo(202);
            assertThat(statusOf(terminal.management(), "GET /metrics", "")).isEqualTo(200);
            assertThat(intake.toString()).doesNotContain("OutOfMemoryError", "OutOfDirectMemoryError", "ERROR");
        } finally {
            open.forEach(SocketCall::close);
        }
    }

    @AfterAll
    static void stop() {
        terminal.close();
    }

    @Test
    void claimsThatStallJustBeforeTheirEnd() {
        Api player = terminal.api().withToken(Tokens.player("staller"));
        byte[] most = " ".repeat(65_000).getBytes(UTF_8);

        hold(6_000, () -> SocketCall.begin(player, CLAIM, 65_536).send(most));

        assertThat(open.stream().filter(SocketCall::isAnswered).map(SocketCall::status))
                .isSubsetOf(408, 503, SocketCall.CLOSED)
                .contains(503);
    }

    @Test
    void largeBatchesAllAtOnce() {
        String event = Event.of("login", "p1")
                .with("padding", "x".repeat(3_700))
                .json()
                .toString();
        byte[] batch = Collections.nCopies(1_000, event).toString().getBytes(UTF_8);

        assertThat(allAtOnce(100, "POST /v1/events", batch))
                .isSubsetOf(202, 503)
                .contains(202);
    }

    @Test
    void eventsThatParseToManyTimesTheirSize() {
        assertThat(allAtOnce(2, "POST /v1/events", eventOf("{}", 4_000_000)))
                .isSubsetOf(413, 503)
                .contains(413);
        assertThat(allAtOnce(2, "POST /v1/events", listOf("{}", 4_000_000).getBytes(UTF_8)))
                .isSubsetOf(400, 503);
        for (String element : List.of("{}", "[".repeat(20) + "]".repeat(20))) {
            assertThat(allAtOnce(6, "POST /v1/events", eventOf(element, 1_000_000)))
                    .isSubsetOf(202, 503);
            Patience.eventually(() -> assertThat(allAtOnce(1, "POST /v1/events", eventOf(element, 1_000_000)))
                    .contains(202));
        }
    }

    @Test
    void catalogsThatParseToManyTimesTheirSize() {
        String aliased = "a: &a " + listOf("{}", 8_000) + "\nb: " + listOf("*a", 3_000);

        for (String catalog : List.of(listOf("{}", 8_000_000), "a: " + "x".repeat(8_000_000), aliased)) {
            assertThat(allAtOnce(4, "PUT /v1/catalog", catalog.getBytes(UTF_8))).isSubsetOf(413, 422, 503);
        }
    }

    @Test
    void headsThatNeverEndOnBothPorts() {
        String head = "GET /metrics HTTP/1.1\r\n" + "a:\r\n".repeat(3_900);

        hold(1_000, () -> new SocketCall(terminal.api()).send(head));
        hold(1_000, () -> new SocketCall(terminal.management()).send(head));

        assertThat(open.getFirst().status()).isEqualTo(SocketCall.CLOSED);
    }

    @Test
    void pipelinedCallsWhoseAnswersAreNeverRead() {
        String calls = "GET /openapi.yaml HTTP/1.1\r\nHost: a\r\n\r\n".repeat(200);

        hold(100, () -> new SocketCall(terminal.api()).send(calls));

        assertThat(open.getFirst().status()).isIn(200, SocketCall.CLOSED);
    }

    @Test
    void callersWhoWaitWithLargeHeads() {
        Player player = game.newPlayer();
        game.withoutWorkers(() -> {
            String request = player.claim("tip").noWait().send().expect(202).requestId();
            String head = SocketCall.head(player.api(), "GET /v1/requests/" + request, 0)
                    .replace("Host:", "a:\r\n".repeat(3_500) + "Prefer: wait=30\r\nHost:");

            hold(1_000, () -> new SocketCall(terminal.api()).send(head));

            return assertThat(open.getLast().status()).isIn(503, SocketCall.CLOSED);
        });
    }

    private void hold(int calls, Supplier<SocketCall> call) {
        for (int i = 0; i < calls * SCALE; i++) {
            open.add(call.get());
            if (open.size() > MAX_OPEN) {
                open.remove().close();
            }
        }
    }

    /** Sends each call a slice in turn, so that all are in flight together. Returns their statuses. */
    private List<Integer> allAtOnce(int count, String call, byte[] body) {
        List<SocketCall> calls = Stream.generate(() -> SocketCall.begin(admin(), call, body.length))
                .limit((long) count * SCALE)
                .toList();
        open.addAll(calls);
        int slice = 64 << 10;
        for (int from = 0; from < body.length; from += slice) {
            byte[] part = Arrays.copyOfRange(body, from, Math.min(body.length, from + slice));
            calls.forEach(each -> each.send(part));
        }
        return calls.stream().map(SocketCall::status).toList();
    }

    /** On a new connection, since an idle one may have been closed to make room. */
    private static int statusOf(Api caller, String call, String body) {
        try (var socket = SocketCall.begin(caller, call, body.length())) {
            return socket.send(body).status();
        }
    }

    private static Api admin() {
        return terminal.api().admin();
    }

    private static byte[] eventOf(String element, int bytes) {
        return Event.of("login", "p1")
                .with("data", "DATA")
                .json()
                .toString()
                .replace("\"DATA\"", listOf(element, bytes))
                .getBytes(UTF_8);
    }

    private static String listOf(String element, int bytes) {
        return "[" + String.join(",", Collections.nCopies(bytes / (element.length() + 1), element)) + "]";
    }
}
