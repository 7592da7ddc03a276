package io.grantline.shared.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.grantline.shared.SetupException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseUrlTest {
    @Test
    void aPostgresUrlGivesUpItsCredentials() {
        DatabaseUrl url = DatabaseUrl.parse("postgres://game:p%40ss+w:rd@db_1:6432/prod?sslmode=require");

        assertThat(url.jdbcUrl()).isEqualTo("jdbc:postgresql://db_1:6432/prod?sslmode=require");
        assertThat(url.properties()).containsOnly(entry("user", "game"), entry("password", "p@ss+w:rd"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql://u:hunter2@db/prod", "jdbc:postgresql://db/prod?user=u&password=hunter2"})
    void whatIsShownHoldsNoPassword(String url) {
        assertThat(DatabaseUrl.parse(url)).hasToString("db/prod");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "hunter2", "mysql://u:hunter2@db/prod", "postgres://u:hunter2 @db", "jdbc:mysql://db"})
    void aMalformedUrlIsRefusedWithoutRepeatingIt(String url) {
        assertThatThrownBy(() -> DatabaseUrl.parse(url))
                .isInstanceOf(SetupException.class)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }
}
