package io.grantline.intake.request;

import static java.util.Objects.requireNonNullElse;

import io.grantline.economy.json.Fields;
import io.grantline.economy.json.Json;
import io.grantline.economy.operation.Kind;
import io.grantline.economy.operation.Operation;
import io.grantline.economy.operation.Terms;
import io.grantline.economy.problem.Code;
import io.grantline.economy.problem.ProblemException;
import io.grantline.intake.batch.Batcher;
import io.grantline.intake.catalog.CurrentCatalog;
import io.grantline.intake.http.Call;
import io.grantline.intake.http.Reply;
import io.grantline.shared.catalog.CatalogVersion;
import io.grantline.shared.request.Outcome;
import io.grantline.shared.request.Request;
import io.grantline.shared.request.RequestRef;
import io.grantline.shared.request.State;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The protocol that every operation's POST follows. */
public final class Submitter {
    /** What a call's body asks for. Only staff give a reason. */
    record Ask(Operation operation, @Nullable String reason) {}

    private final Batcher<Submission, Admission> admissions;
    private final Waiters waiters;
    private final CurrentCatalog catalog;
    private final Clock clock;
    private final Counter withoutKey;
    private final Counter replays;
    private final Counter keyReuses;

    public Submitter(
            Batcher<Submission, Admission> admissions,
            Waiters waiters,
            CurrentCatalog catalog,
            Clock clock,
            MeterRegistry metrics) {
        this.admissions = admissions;
        this.waiters = waiters;
        this.catalog = catalog;
        this.clock = clock;
        this.withoutKey = Counter.builder("grantline.requests.without.key")
                .description("Calls that lacked an Idempotency-Key")
                .register(metrics);
        this.replays = Counter.builder("grantline.replays")
                .description("Calls that repeated a stored request")
                .register(metrics);
        this.keyReuses = Counter.builder("grantline.key.reuses")
                .description("Calls that used a stored key for a different request")
                .register(metrics);
    }

    CompletableFuture<Reply> submit(Call call, Function<Fields, Ask> reader) {
        call.requireNoQuery();
        List<String> keys = call.headers(ProtocolHeaders.KEY);
        if (keys.isEmpty()) {
            withoutKey.increment();
        }
        String key = ProtocolHeaders.key(keys);
        Duration patience = ProtocolHeaders.preferredWait(call.headers("Prefer"));
        return call.json()
                .thenCompose(body ->
                        admissions.submit(submission(call, key, Fields.read(body, Code.INVALID_REQUEST, reader))))
                .thenCompose(admission -> answer(call, admission, patience));
    }

    private Submission submission(Call call, String key, Ask ask) {
        CatalogVersion current = catalog.get();
        Instant now = clock.instant();
        Kind kind = ask.operation().kind();
        String input = Json.write(ask.operation());
        return new Submission(
                new Request(
                        new RequestRef(call.playerId(), 0),
                        kind,
                        input,
                        current.version(),
                        now,
                        null,
                        call.actor(),
                        ask.reason(),
                        null),
                Digest.of(call.playerId(), kind.text(), call.isStaff() ? "staff" : "player", key),
                Digest.of(input, requireNonNullElse(ask.reason(), "")),
                ask.operation().refusalAtDoor(new Terms(current.catalog(), now), call.isStaff()));
    }

    private CompletableFuture<Reply> answer(Call call, Admission admission, Duration patience) {
        if (admission instanceof Admission.Refused refused) {
            if (refused.problem().code() == Code.IDEMPOTENCY_KEY_REUSED) {
                keyReuses.increment();
            }
            throw new ProblemException(refused.problem());
        }
        Admission.Stored stored = (Admission.Stored) admission;
        CompletableFuture<Reply> reply =
                waiters.await(stored.request(), patience).thenApply(request -> reply(request, call.isStaff()));
        if (!stored.replayed()) {
            return reply;
        }
        replays.increment();
        return reply.thenApply(Reply::asReplay);
    }

    private static Reply reply(Request request, boolean forStaff) {
        Outcome outcome = request.outcome();
        if (outcome == null) {
            String base = forStaff ? "/v1/players/" + request.ref().playerId().replace("|", "%7C") : "/v1";
            return Reply.of(202, request.document(forStaff))
                    .with("Location", base + "/requests/" + request.ref().publicId())
                    .withRetryAfter();
        }
        return outcome.state() == State.SUCCEEDED
                ? Reply.ok(request.document(forStaff))
                : new Reply(outcome.status(), outcome.json(), Map.of());
    }
}
