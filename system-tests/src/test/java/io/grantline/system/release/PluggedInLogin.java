package io.grantline.system.release;

import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler;

/** Stands for a provider's Kafka login, which is in none of Grantline's jars. */
public final class PluggedInLogin extends OAuthBearerLoginCallbackHandler {}
