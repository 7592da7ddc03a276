package io.grantline.intake.payout.file;

import static io.grantline.intake.payout.file.Reading.GIFT;
import static io.grantline.intake.payout.file.Reading.REFUND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecondHeaderTest {
    @ParameterizedTest
    @ValueSource(strings = {"Sorted by;User ID;", "User ID", "Sorted by, user_id", "Sorted by;User ID/;;/"})
    void aTitleThatNamesThePlayerColumnIsPassedOver(String title) {
        String file = (title + "/User ID;Region;Coins/p1;eu;5/p2;us;7").replace('/', '\n');

        assertThat(Reading.of(file, GIFT).players()).containsExactly("p1", "p2");
        assertThat(Reading.of(file, REFUND).players()).containsExactly("p1", "p2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Sorted by;User ID;Coins/User ID;Region;Coins/p1;eu;5/p2;us;7          | line 2
            Sorted by;User ID;Coins/January/User ID;Q1;Coins/p1;8;5               | line 3
            Sorted by;User ID;Coins/User ID;Region;Coins                          | line 2
            User ID;Coins;Level/ROWS/Level;Coins;User ID/9;5;p2                   | line 32
            User ID;Coins;Level/ROWS/User ID;Level;Coins/p2;9;5                   | line 32
            """)
    void aRowThatWouldHeadOtherColumnsRefusesTheFile(String table, String line) {
        String file = table.replace("ROWS/", "p1;5;9/".repeat(30)).replace('/', '\n');

        assertThatThrownBy(() -> Reading.of(file, REFUND)).hasMessageContainingAll(line + ":", "line 1", "header");
    }

    @Test
    void aColumnThatHoldsTheWordIsData() {
        Reading reading = Reading.of("player_id,kind\nann,user_id\nbob,user_id\n", GIFT);

        assertThat(reading.players()).containsExactly("ann", "bob");
    }
}
