package io.grantline.system.fault.trial;

import io.grantline.shared.kafka.Kafka;
import io.grantline.system.fixture.Sql;
import java.util.List;

/** The deployment that a trial plays against. */
public record Target(List<Integer> intakePorts, Kafka kafka, Sql sql) {}
