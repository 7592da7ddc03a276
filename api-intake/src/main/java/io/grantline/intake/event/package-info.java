/** Turns a game's events, from Kafka or HTTP, into requests. */
@NullMarked
package io.grantline.intake.event;

import org.jspecify.annotations.NullMarked;
