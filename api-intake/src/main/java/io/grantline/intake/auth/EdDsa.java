package io.grantline.intake.auth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.crypto.impl.BaseJWSProvider;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.OctetKeyPair;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.Base64URL;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.interfaces.EdECPublicKey;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Adds the JDK's EdDSA to Nimbus, whose token processor skips such keys. */
final class EdDsa {
    private static final String ALGORITHM = "EdDSA";

    /** What precedes a key's bytes in the X.509 form that the JDK reads (RFC 8410). */
    private static final Map<Curve, String> X509_PREFIXES =
            Map.of(Curve.Ed25519, "302a300506032b6570032100", Curve.Ed448, "3043300506032b6571033a00");

    private EdDsa() {}

    /** Selects the published keys of any public-key algorithm. */
    static final class KeySelector extends JWSVerificationKeySelector<SecurityContext> {
        KeySelector(JWKSource<SecurityContext> keys) {
            super(JWSAlgorithm.Family.SIGNATURE, keys);
        }

        @Override
        public List<Key> selectJWSKeys(JWSHeader header, SecurityContext context) throws KeySourceException {
            if (!JWSAlgorithm.Family.ED.contains(header.getAlgorithm())) {
                return super.selectJWSKeys(header, context);
            }
            List<Key> keys = new ArrayList<>();
            for (JWK published : getJWKSource().get(new JWKSelector(createJWKMatcher(header)), context)) {
                if (published instanceof OctetKeyPair key && X509_PREFIXES.containsKey(key.getCurve())) {
                    keys.add(publicKey(key));
                }
            }
            return keys;
        }

        private static PublicKey publicKey(OctetKeyPair key) throws KeySourceException {
            HexFormat hex = HexFormat.of();
            byte[] encoded = hex.parseHex(X509_PREFIXES.get(key.getCurve()) + hex.formatHex(key.getDecodedX()));
            try {
                return KeyFactory.getInstance(ALGORITHM).generatePublic(new X509EncodedKeySpec(encoded));
            } catch (GeneralSecurityException e) {
                throw new KeySourceException("The JWKS holds a malformed " + key.getCurve() + " key", e);
            }
        }
    }

    static final class VerifierFactory extends DefaultJWSVerifierFactory {
        @Override
        public JWSVerifier createJWSVerifier(JWSHeader header, Key key) throws JOSEException {
            return key instanceof EdECPublicKey edwards ? new Verifier(edwards) : super.createJWSVerifier(header, key);
        }
    }

    private static final class Verifier extends BaseJWSProvider implements JWSVerifier {
        private final PublicKey key;

        Verifier(PublicKey key) {
            super(JWSAlgorithm.Family.ED);
            this.key = key;
        }

        @Override
        public boolean verify(JWSHeader header, byte[] signed, Base64URL signature) throws JOSEException {
            try {
                Signature check = Signature.getInstance(ALGORITHM);
                check.initVerify(key);
                check.update(signed);
                // RFC 7515 has a token refused if it marks as critical an extension that is not understood.
                return header.getCriticalParams() == null && check.verify(signature.decode());
            } catch (GeneralSecurityException e) {
                throw new JOSEException("Invalid signature", e);
            }
        }
    }
}
