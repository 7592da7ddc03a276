package io.grantline.system.ledger;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Invariants;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The check that follows every test is worth something only if it can fail. */
class InvariantsTest {
    @RegisterExtension
    static final Deployment game = new Deployment();

    @BeforeAll
    static void play() {
        game.newPlayer().claim("only-one").send().succeeded();
        game.newPlayer().give("{pass: 2, potion: 30}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            holdings | UPDATE stacks SET quantity = 9 WHERE quantity = 10 | UPDATE stacks SET quantity = 10 WHERE quantity = 9
            requests | UPDATE requests SET state = 'FAILED' | UPDATE requests SET state = 'SUCCEEDED'
            queue    | INSERT INTO queue (request_id, player_id, due_at) VALUES (0, 'p', 'infinity') | DELETE FROM queue
            supplies | UPDATE supplies SET granted = granted + 1 | UPDATE supplies SET granted = granted - 1
            overfull | UPDATE stacks SET container = 'bank' | UPDATE stacks SET container = 'bag' WHERE item = 'potion'
            """)
    void damageIsNoticed(String breach, String damage, String repair) {
        game.sql().run(damage);
        assertThatThrownBy(() -> Invariants.check(game.sql())).hasMessageContaining(breach);
        game.sql().run(repair);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UPDATE transactions SET reason = ''", "DELETE FROM transactions", "TRUNCATE transactions"})
    void theLedgerCannotBeRewritten(String statement) {
        assertThatThrownBy(() -> game.sql().run(statement)).cause().hasMessageContaining("immutable");
    }
}
