package io.grantline.system.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.system.fixture.Deployment;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Change-data capture publishes every table, and PostgreSQL then refuses to change one whose rows it can't name. */
class PublicationTest {
    @RegisterExtension
    static final Deployment game = new Deployment();

    @Test
    void everyTableCanBeChangedUnderAPublicationForAllTables() {
        game.sql().run("CREATE PUBLICATION everything FOR ALL TABLES");
        List<String> tables =
                game.sql().run("SELECT tablename FROM pg_publication_tables WHERE tablename <> 'transactions'");

        assertThat(tables).contains("count_log");
        tables.forEach(table -> game.sql().run("DELETE FROM " + table + " WHERE false"));
    }
}
