package io.grantline.intake.payout.file;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.economy.PlayerIds;
import io.grantline.economy.Text;
import io.grantline.economy.problem.Code;
import io.grantline.economy.problem.ProblemException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class PayoutFilePropertiesTest {
    record Style(String delimiter, String lineEnd, Charset charset, String padding, String title) {}

    @Provide
    Arbitrary<Style> styles() {
        return Combinators.combine(
                        Arbitraries.of(",", ";", "\t"),
                        Arbitraries.of("\n", "\r\n", "\r"),
                        Arbitraries.of(UTF_8, UTF_16LE, UTF_16BE),
                        Arbitraries.of("", " "),
                        Arbitraries.of("", "Refunds; January, 2027"))
                .as(Style::new);
    }

    @Property(seed = "1", tries = 300)
    void everyStyleGivesTheSameRows(
            @ForAll("styles") Style style,
            @ForAll @Size(min = 1, max = 8)
                    List<@Chars({'a', ',', ';', '\t', '"', '\n', 'é'}) @StringLength(max = 9) String> notes) {
        String gap = style.padding() + style.delimiter() + style.padding();
        StringBuilder file = new StringBuilder("\uFEFF" + style.title() + style.lineEnd());
        file.append(String.join(gap, "note", "Player ID", "coins")).append(style.lineEnd());
        List<ListedGrant> expected = new ArrayList<>();
        long line = 3;
        for (String note : notes) {
            file.append(String.join(gap, '"' + note.replace("\"", "\"\"") + '"', "p" + line, line + ".0"));
            file.append(style.lineEnd());
            expected.add(new ListedGrant(line, "p" + line, "refund", Map.of("coin", line)));
            line += 1 + note.chars().filter(c -> c == '\n').count();
        }
        assertThat(Reading.of(file.toString().getBytes(style.charset()), Reading.REFUND))
                .isEqualTo(new Reading(expected, List.of(), null));
    }

    @Property(seed = "2", tries = 500)
    void garbageGivesStorableRowsOrAClearRefusal(
            @ForAll @Chars({'p', '1', '0', '.', ',', '"', '\n', '\r', '\0', ' ', '-'}) @StringLength(max = 40)
                    String garbage) {
        try {
            Reading reading = Reading.of("player_id,coins\n" + garbage, Reading.REFUND);
            assertThat(reading.players()).allMatch(id -> id.equals(PlayerIds.normalise(id)));
            assertThat(reading.badRows()).allMatch(bad -> Text.isStorable(bad.playerText() + bad.detail()));
        } catch (ProblemException refusal) {
            assertThat(refusal.problem().code()).isEqualTo(Code.INVALID_FILE);
        }
    }
}
