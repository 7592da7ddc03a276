package io.grantline.intake.payout.file;

import static io.grantline.intake.payout.file.Reading.REFUND;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TotalRowTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            p1;100/p2;150/p3;50/Sum;300         | p1 p2 p3
            p1;100/p2;200/;/Summe;300,00/;/     | p1 p2
            p1;100/p1;100/Sum;200               | p1 p1
            p1;100/no id;200/Sum;300            | p1
            p1;100/p2;200/p3;-50/Sum;250        | p1 p2
            p1;100/p2;1,500/Sum;1600            | p1
            p1;100/p2;200/Sum;300/Made by Ann;  | p1 p2
            p1;100/p2;200/p3;300                | p1 p2 p3
            p1;100/p2;200/Sum;301               | p1 p2 Sum
            p1;300/Sum;300                      | p1 Sum
            ann;1/bob;2/cat;3/dan;1             | ann bob cat dan
            ann;0/bob;0/cat;0                   | ann bob cat
            """)
    void aLastRowThatHoldsTheSumIsNotPaid(String rows, String paid) {
        Reading reading = Reading.of("player_id;coins\n" + rows.replace('/', '\n'), REFUND);

        assertThat(reading.players()).containsExactly(paid.split(" "));
        assertThat(reading.badRows().stream().anyMatch(bad -> bad.detail().contains("the sum")))
                .isEqualTo(rows.contains("Sum") && !paid.contains("Sum"));
    }

    @ParameterizedTest
    @CsvSource({"30;3, false", "30;0, false", "0;3, false", "30;2, true", "0;0, true"})
    void withSeveralAmountsEachHoldsItsSumOrNothing(String last, boolean paid) {
        FileOptions both = new FileOptions(List.of("refund"), null, null, Map.of("coin", "c", "gem", "g"));

        Reading reading = Reading.of("player_id;c;g\np1;10;1\np2;20;2\nlast;" + last, both);

        assertThat(reading.players().contains("last")).isEqualTo(paid);
    }
}
