package io.grantline.intake.request;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtocolHeadersTest {
    @Property(seed = "5")
    void aQuotedKeyIsTheKeyThatWasQuoted(
            @ForAll @CharRange(from = ' ', to = '~') @StringLength(min = 1, max = 128) String key) {
        String quoted = '"' + key.replace("\\", "\\\\").replace("\"", "\\\"") + '"';

        assertThat(ProtocolHeaders.key(List.of(quoted))).isEqualTo(key);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            wait=5                       | 5
            respond-async, WAIT = "7"    | 7
            wait=99999999999999999999999 | 30
            wait=-1                      | 0
            wait=1.5                     | 0
            nowait=5                     | 0
            """)
    void aWaitIsCappedAndAnUnreadableOneIgnored(String prefer, long seconds) {
        assertThat(ProtocolHeaders.preferredWait(List.of(prefer))).hasSeconds(seconds);
    }
}
