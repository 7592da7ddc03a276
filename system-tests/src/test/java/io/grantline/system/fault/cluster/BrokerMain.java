package io.grantline.system.fault.cluster;

import io.grantline.ops.embedded.EmbeddedBroker;
import io.grantline.ops.embedded.Loopback;
import java.nio.file.Path;
import java.util.Map;

/** Kafka in a process of its own, which a test can kill. */
public final class BrokerMain {
    private BrokerMain() {}

    /** Takes the data folder, the port, and the port of the proxy in front of it. */
    public static void main(String[] args) throws InterruptedException {
        EmbeddedBroker.start(
                Path.of(args[0]),
                Integer.parseInt(args[1]),
                Map.of("advertised.listeners", "PLAINTEXT://" + Loopback.HOST + ":" + args[2]));
        System.out.println("Ready");
        Thread.currentThread().join();
    }
}
