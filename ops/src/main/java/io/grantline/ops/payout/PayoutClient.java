package io.grantline.ops.payout;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.ops.client.ApiClient;
import io.grantline.ops.client.Bars;
import java.io.InputStream;
import java.io.PrintWriter;
import java.net.http.HttpRequest.BodyPublishers;
import java.text.DecimalFormat;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import me.tongfei.progressbar.ProgressBar;

/** The payout routes of the API. Long steps show their progress on {@code err}. */
public record PayoutClient(ApiClient api, PrintWriter err) {
    /** For calls that may be answered only once the server has been through every row. */
    static final Duration WHOLE_LIST_TIMEOUT = Duration.ofHours(2);

    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    public Payout upload(Upload upload) {
        return new Payout(upload.send(api, err));
    }

    public Payout get(String payoutId) {
        return new Payout(api.get(path(payoutId)));
    }

    /** Sends an action such as {@code start}, with its query if it has one. */
    public Payout act(String payoutId, String action) {
        return new Payout(api.send(api.request(path(payoutId) + '/' + action)
                .timeout(WHOLE_LIST_TIMEOUT)
                .POST(BodyPublishers.noBody())));
    }

    public InputStream rows(String payoutId, String query) {
        return api.stream(api.request(path(payoutId) + "/rows" + query).timeout(WHOLE_LIST_TIMEOUT));
    }

    /** Returns the payout once it has stopped doing what it does now. */
    public Payout follow(Payout first) {
        if (!first.isMoving()) {
            return first;
        }
        boolean paying = first.is("RUNNING");
        String waiting = paying ? "pending" : "granted";
        long total = first.rows(waiting);
        Payout payout = first;
        try (ProgressBar bar = Bars.builder(err, paying ? "Paying" : "Revoking", total)
                .showSpeed(new DecimalFormat("#"))
                .build()) {
            while (payout.is(first.state())) {
                Thread.sleep(POLL_INTERVAL.toMillis());
                payout = get(first.id());
                bar.stepTo(total - payout.rows(waiting));
            }
            return payout;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    JsonNode latest() {
        return api.get("/v1/payouts");
    }

    private static String path(String payoutId) {
        return "/v1/payouts/" + ApiClient.encode(payoutId);
    }
}
