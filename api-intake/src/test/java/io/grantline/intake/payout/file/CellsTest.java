package io.grantline.intake.payout.file;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CellsTest {
    @ParameterizedTest
    @CsvSource({
        "150,150",
        "150.0,150",
        "'150,00',150",
        "+7,7",
        "007,7",
        "1 234\u00A0567,1234567",
        "1’500.00,1500",
        "0.000,0",
        "1500.000,1500",
        "9007199254740991,9007199254740991"
    })
    void readsWholeAmounts(String cell, long amount) throws BadCell {
        assertThat(AmountCells.read(cell, "coin", 0)).isEqualTo(amount);
    }

    @ParameterizedTest
    @CsvSource({
        "'',blank",
        "-5,negative",
        "(5),negative",
        "1.5,fractional",
        "'1,500',ambiguous",
        "1.000,ambiguous",
        "1.5E+3,scientific",
        "1 50,digits only",
        "$5,digits only",
        "9007199254740992,too large",
        "99999999999999999999999,too large"
    })
    void namesWhatIsWrongWithAnAmount(String cell, String cause) {
        assertThatThrownBy(() -> AmountCells.read(cell, "coin", 0)).hasMessageContaining(cause);
    }

    @Test
    void countsWhatTheRewardGivesTowardsTheLargestAmount() {
        assertThatThrownBy(() -> AmountCells.read("9007199254740991", "coin", 1))
                .hasMessageContaining("too large");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1234E5", "007", "1.5", "76561198000000100", "auth0|5f7c", "-a@b.c"})
    void keepsIdsAsTheyAre(String id) throws BadCell {
        assertThat(new PlayerCells().read(id)).isEqualTo(id);
    }

    @ParameterizedTest
    @CsvSource({
        "7.65612E+16,spreadsheet",
        "7.65612e16,spreadsheet",
        "'7,65612E+16',spreadsheet",
        "1E+17,spreadsheet",
        "1234.0,spreadsheet",
        "'',blank",
        "NULL,missing",
        "N/A,missing",
        "-/-,missing",
        "1/2/2027,a date",
        "Total,total",
        "---------,heading",
        "a b,no player id"
    })
    void namesWhatIsWrongWithAnId(String cell, String cause) {
        assertThatThrownBy(() -> new PlayerCells().read(cell)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"+Ab/c==", "-ab", "@ann"})
    void readsAnIdAsItWasExported(String id) throws BadCell {
        assertThat(new PlayerCells().read("'" + id)).isEqualTo(id);
    }

    @Test
    void distrustsTenLongIdsThatAreAllRound() {
        String nine = IntStream.range(0, 9)
                .mapToObj(n -> "76561198000000" + n + "00\n")
                .collect(joining());
        String ten = nine + "76561198000000900\n";
        assertThat(Reading.of(nine, Reading.GIFT).causeForEveryRow()).isNull();
        assertThat(Reading.of(ten, Reading.GIFT).causeForEveryRow()).contains("spreadsheet");
        assertThat(Reading.of(ten + "76561198000000901", Reading.GIFT).causeForEveryRow())
                .isNull();
    }
}
