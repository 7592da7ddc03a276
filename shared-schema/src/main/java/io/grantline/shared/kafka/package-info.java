/** Kafka clients and topics. */
@NullMarked
package io.grantline.shared.kafka;

import org.jspecify.annotations.NullMarked;
