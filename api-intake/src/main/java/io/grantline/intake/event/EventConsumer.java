package io.grantline.intake.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.grantline.economy.event.EventReader;
import io.grantline.economy.event.GameEvent;
import io.grantline.economy.json.StrictJson;
import io.grantline.economy.problem.ProblemException;
import io.grantline.intake.request.Backlog;
import io.grantline.shared.background.FaultLog;
import io.grantline.shared.background.Loop;
import io.grantline.shared.kafka.Kafka;
import io.grantline.shared.kafka.Topic;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Reads the game's topic. An offset is committed only once its requests and dead letters are stored. Records that can't
 * be stored yet are put back and polled again, so waiting keeps the consumer in its group.
 */
public final class EventConsumer {
    private static final Duration POLL_TIME = Duration.ofSeconds(1);
    private static final Duration WAIT_FOR_WORKERS = Duration.ofMillis(200);
    private static final int WAITS_BETWEEN_POLLS = 10;
    private static final byte[] EMPTY = new byte[0];

    private final Kafka kafka;
    private final Topic topic;
    private final EventGate gate;
    private final Backlog backlog;
    private final DeadLetters deadLetters;
    private final MeterRegistry metrics;
    private final FaultLog commitFaults = new FaultLog("Committing the offsets of events");
    private @Nullable KafkaConsumer<byte[], byte[]> consumer;

    public EventConsumer(Kafka kafka, EventGate gate, Backlog backlog, MeterRegistry metrics) {
        this.kafka = kafka;
        this.topic = kafka.eventsTopic();
        this.gate = gate;
        this.backlog = backlog;
        this.deadLetters = new DeadLetters(kafka);
        this.metrics = metrics;
        new EventCounts().addTo(metrics);
    }

    public Loop start() {
        return Loop.start("Reading " + topic.name(), this::pass, this::disconnect);
    }

    private Duration pass() throws InterruptedException {
        if (consumer == null) {
            consumer = connect();
        }
        KafkaConsumer<byte[], byte[]> connected = consumer;
        ConsumerRecords<byte[], byte[]> records = connected.poll(POLL_TIME);
        if (records.isEmpty()) {
            if (connected.partitionsFor(topic.name(), POLL_TIME).isEmpty()) {
                topic.createIfMissing(kafka);
            }
            return Duration.ZERO;
        }
        boolean stored = false;
        try {
            stored = awaitWorkers() && store(records);
        } finally {
            if (!stored) {
                records.partitions()
                        .forEach(part -> connected.seek(
                                part, records.records(part).get(0).offset()));
            }
        }
        if (!stored) {
            return WAIT_FOR_WORKERS;
        }
        connected.commitAsync(records.nextOffsets(), (offsets, fault) -> {
            if (fault != null) {
                commitFaults.report(fault);
            }
        });
        return Duration.ZERO;
    }

    private boolean awaitWorkers() throws InterruptedException {
        for (int waits = 0; waits < WAITS_BETWEEN_POLLS; waits++) {
            if (backlog.isShort()) {
                return true;
            }
            Thread.sleep(WAIT_FOR_WORKERS.toMillis());
        }
        return false;
    }

    /** False if the records must wait: for room, or for a first catalog, without which none could match. */
    private boolean store(ConsumerRecords<byte[], byte[]> records) throws InterruptedException {
        Screening screening = gate.open();
        if (!screening.hasCatalog()) {
            return false;
        }
        List<ProducerRecord<byte[], byte[]>> letters = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            try {
                screening.add(read(record), null);
            } catch (ProblemException e) {
                letters.add(deadLetters.letter(record, e.problem().detail()));
            }
        }
        try {
            gate.store(screening);
        } catch (ProblemException noRoom) {
            return false;
        }
        deadLetters.send(letters);
        screening.counts().deadLettered(letters.size());
        screening.counts().addTo(metrics);
        return true;
    }

    private static GameEvent read(ConsumerRecord<byte[], byte[]> record) {
        EventReader.Headers headers = name -> {
            Header header = record.headers().lastHeader(name.equals("datacontenttype") ? "content-type" : "ce_" + name);
            return header == null || header.value() == null ? null : new String(header.value(), UTF_8);
        };
        byte[] value = requireNonNullElse(record.value(), EMPTY);
        return EventReader.read(
                EventReader.isBinary(headers) ? EventReader.structure(headers, value) : StrictJson.parse(value),
                record.timestamp() < 0 ? null : Instant.ofEpochMilli(record.timestamp()));
    }

    private KafkaConsumer<byte[], byte[]> connect() throws InterruptedException {
        topic.createIfMissing(kafka);
        deadLetters.connect();
        KafkaConsumer<byte[], byte[]> connected = kafka.consumer(Map.of(
                ConsumerConfig.GROUP_ID_CONFIG,
                kafka.eventsGroup(),
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                "earliest",
                ConsumerConfig.ISOLATION_LEVEL_CONFIG,
                "read_committed",
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                2_000,
                ConsumerConfig.METADATA_MAX_AGE_CONFIG,
                5_000));
        connected.subscribe(List.of(topic.name()));
        return connected;
    }

    private void disconnect() {
        deadLetters.close();
        if (consumer != null) {
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(1)));
        }
    }
}
