package io.grantline.worker.request;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;

import io.grantline.shared.db.Columns;
import io.grantline.shared.db.Session;
import io.grantline.shared.request.Request;
import io.grantline.shared.request.RequestRef;
import io.grantline.worker.lease.Lease;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The pending requests of some leased and locked players, each player's in the order of acceptance. */
final class PendingRequests {
    private static final String READ_OLDEST = """
            SELECT request.*, oldest.fence
            FROM unnest(?::text[]) AS wanted (player_id),
                 LATERAL (SELECT request_id, fence FROM queue
                          WHERE player_id = wanted.player_id ORDER BY request_id LIMIT ?) AS oldest,
                 LATERAL (SELECT * FROM requests
                          WHERE player_id = wanted.player_id AND request_id = oldest.request_id LIMIT 1) AS request
            """;

    private static final String DEQUEUE_IF_LEASE_HELD = """
            DELETE FROM queue
            USING unnest(?::text[], ?::bigint[], ?::bigint[]) AS held (player_id, request_id, fence)
            WHERE queue.ctid = (SELECT ctid FROM queue WHERE player_id = held.player_id AND request_id = held.request_id)
              AND queue.fence = held.fence
            """;

    private static final String FINISH_IF_PENDING = """
            UPDATE requests
            SET finished_at = from_millis(ended.finished_at), status = ended.status, outcome = ended.outcome,
                state = CASE ended.status WHEN 200 THEN 'SUCCEEDED' ELSE 'FAILED'::request_state END
            FROM unnest(?::text[], ?::bigint[], ?::bigint[], ?::bigint[], ?::text[])
                AS ended (player_id, request_id, finished_at, status, outcome)
            WHERE requests.ctid = (SELECT ctid FROM requests WHERE player_id = ended.player_id AND request_id = ended.request_id)
              AND state = 'PENDING'
            """;

    private record Queued(Request request, int fence) {
        RequestRef ref() {
            return request.ref();
        }
    }

    private final List<Queued> queued = new ArrayList<>();
    private final List<String> playersWithMore = new ArrayList<>();

    private PendingRequests() {}

    /** Reads up to a number of requests for each player, leaving out players whose lease has passed to another worker. */
    static PendingRequests read(Session session, List<Lease> leases, int perPlayer) {
        Map<String, List<Queued>> byPlayer = session
                .query(
                        READ_OLDEST,
                        row -> new Queued(Request.read(row), row.getInt("fence")),
                        new Columns<>(leases).texts(Lease::playerId),
                        perPlayer + 1)
                .get()
                .stream()
                .collect(groupingBy(row -> row.ref().playerId()));
        PendingRequests pending = new PendingRequests();
        for (Lease lease : leases) {
            List<Queued> rows = byPlayer.getOrDefault(lease.playerId(), new ArrayList<>());
            rows.sort(comparingLong(row -> row.ref().requestId()));
            if (rows.stream().anyMatch(row -> row.ref().equals(lease.oldest()) && row.fence() == lease.fence())) {
                pending.queued.addAll(rows.subList(0, Math.min(rows.size(), perPlayer)));
                if (rows.size() > perPlayer) {
                    pending.playersWithMore.add(lease.playerId());
                }
            }
        }
        return pending;
    }

    List<Request> requests() {
        return queued.stream().map(Queued::request).toList();
    }

    List<String> playersWithMore() {
        return playersWithMore;
    }

    /** Stores the outcome of every request. The transaction fails if another worker has leased any of them since. */
    void finish(Session session, List<Finished> finished) {
        Columns<Queued> held = new Columns<>(queued);
        session.changeExactly(
                queued.size(),
                DEQUEUE_IF_LEASE_HELD,
                held.texts(row -> row.ref().playerId()),
                held.longs(row -> row.ref().requestId()),
                held.longs(Queued::fence));
        Columns<Finished> ended = new Columns<>(finished);
        session.changeExactly(
                queued.size(),
                FINISH_IF_PENDING,
                ended.texts(end -> end.request().ref().playerId()),
                ended.longs(end -> end.request().ref().requestId()),
                ended.millis(end -> end.outcome().finishedAt()),
                ended.longs(end -> end.outcome().status()),
                ended.texts(end -> end.outcome().json()));
    }
}
