package io.grantline.system.fault;

import static io.grantline.system.fault.cluster.Cluster.cluster;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaFuture;

/** Looks into the cluster's Kafka. */
final class Topics {
    private Topics() {}

    static int workersInGroup() {
        String group = cluster().target().kafka().workerGroup();
        return ask(admin -> admin.describeConsumerGroups(List.of(group))
                        .describedGroups()
                        .get(group))
                .members()
                .size();
    }

    static Set<String> names() {
        return ask(admin -> admin.listTopics().names());
    }

    static void delete(Set<String> names) {
        ask(admin -> admin.deleteTopics(names).all());
    }

    private static <T> T ask(Function<Admin, KafkaFuture<T>> question) {
        try (var admin = Admin.create(
                Map.of("bootstrap.servers", cluster().target().kafka().bootstrap()))) {
            return question.apply(admin).get();
        } catch (InterruptedException | ExecutionException e) {
            throw new AssertionError(e);
        }
    }
}
