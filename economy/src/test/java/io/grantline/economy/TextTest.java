package io.grantline.economy;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TextTest {
    @Test
    void whatCouldBreakALineOrHideIsSpeltOut() {
        String text = "é🎁\n" + Character.toString(0x2028) + Character.toString(0xE0041);

        assertThat(Text.printable(text, 10)).isEqualTo("é🎁\\u000a\\u2028\\udb40\\udc41");
    }
}
