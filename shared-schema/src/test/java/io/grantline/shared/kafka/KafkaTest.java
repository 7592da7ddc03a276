package io.grantline.shared.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class KafkaTest {
    @Test
    void noProducerIsIdempotentWhateverTheOperatorSets() {
        var kafka = new Kafka("127.0.0.1:9092", Map.of("enable.idempotence", "true"), "grantline");

        assertThat(kafka.producerSettings(Map.of())).containsEntry("enable.idempotence", false);
    }
}
