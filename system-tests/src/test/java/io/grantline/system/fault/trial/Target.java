package io.grantline.system.fault.trial;

import io.grantline.shared.kafka.Kafka;
import java.util.List;
import io.grantline.system.fixture.Sql;

/** The deployment that a trial plays against. */
public record Target(List<Integer> intakePorts, Kafka kafka, Sql sql) {}
