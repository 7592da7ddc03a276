package io.grantline.system.fault.cluster;

import static io.grantline.system.fault.cluster.Cluster.cluster;
import static io.grantline.system.fault.cluster.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Invariants;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** After each test: ends its faults, lets the queue drain, and audits the database. */
public final class Healing implements AfterEachCallback {
    @Override
    public void afterEach(ExtensionContext context) {
        cluster().heal();
        for (int intake = 0; intake < 2; intake++) {
            Patience.finalAnswer(
                            cluster().newPlayer().claim("tip").via(cluster().api(intake)))
                    .succeeded();
        }
        eventually(() -> assertThat(cluster().sql().number("SELECT count(*) FROM pending_requests"))
                .as("pending requests")
                .isZero());
        Invariants.check(cluster().sql());
    }
}
