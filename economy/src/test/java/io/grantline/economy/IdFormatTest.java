package io.grantline.economy;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdFormatTest {
    @Property(seed = "3")
    void anIdReadsBackOnlyForItsOwnPlayerAndKind(
            @ForAll @LongRange(min = 1, max = Amounts.MAX) long player,
            @ForAll @LongRange(min = 1, max = Amounts.MAX) long number) {
        String id = IdFormat.TRANSACTION.format(player, number);

        assertThat(IdFormat.TRANSACTION.parse(player, id)).isEqualTo(number);
        assertThat(IdFormat.TRANSACTION.parse(player + 1, id)).isZero();
        assertThat(IdFormat.STACK.parse(player, id)).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "req_", "req_01", "req_-1", "req_A", "req_zzzzzzzzzzzzz", "1"})
    void otherTextNamesNothing(String text) {
        assertThat(IdFormat.REQUEST.parse(text)).isZero();
    }
}
