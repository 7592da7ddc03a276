package io.grantline.economy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdFormatTest {
    @Property(seed = "3")
    void anIdReadsBackOnlyAsItsOwnKind(
            @ForAll @LongRange(min = 1, max = Amounts.MAX) long player,
            @ForAll @LongRange(min = 1, max = Amounts.MAX) long number,
            @ForAll @LongRange(max = Amounts.MAX) long nonce) {
        var id = new Id(number, nonce);

        assertThat(IdFormat.TRANSACTION.parse(IdFormat.TRANSACTION.format(player, id)))
                .isEqualTo(id);
        assertThat(IdFormat.REQUEST.parse(IdFormat.REQUEST.format(id))).isEqualTo(id);
        assertThat(IdFormat.STACK.parse(IdFormat.TRANSACTION.format(player, id)))
                .isEqualTo(Id.NONE);
    }

    @Test
    void anIdWithoutANonceIsWrittenAsTheFirstReleaseWroteIt() {
        assertThat(IdFormat.PAYOUT.format(new Id(36, 0))).isEqualTo("pay_10");
        assertThat(IdFormat.TRANSACTION.format(37, new Id(2, 0))).isEqualTo("txn_11_2");
    }

    /** Stacks are sorted by the length of their ids first. */
    @Test
    void noncesDifferAndAreAllAsLong() {
        assertThat(Stream.generate(() -> IdFormat.REQUEST.format(new Id(1, Id.newNonce())))
                        .limit(1_000))
                .doesNotHaveDuplicates()
                .allMatch(id -> id.matches("req_1_[0-9a-z]{10}"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "req_",
                "req_01",
                "req_-1",
                "req_A",
                "req_zzzzzzzzzzzzz",
                "1",
                "req_1_",
                "req_1_0",
                "req_1_2_3"
            })
    void otherTextNamesNothing(String text) {
        assertThat(IdFormat.REQUEST.parse(text)).isEqualTo(Id.NONE);
    }
}
