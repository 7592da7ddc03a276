/** Publishes every transaction and failed request to Kafka, through a transactional outbox. */
@NullMarked
package io.grantline.worker.outcome;

import org.jspecify.annotations.NullMarked;
