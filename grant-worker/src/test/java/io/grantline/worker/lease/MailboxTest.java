package io.grantline.worker.lease;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(10)
class MailboxTest {
    private final Mailbox mailbox = new Mailbox();

    @Test
    void playersComeOnceEachOldestFirst() throws InterruptedException {
        mailbox.post(List.of("b", "a", "b", "c"));

        assertThat(mailbox.take(2)).containsExactly("b", "a");
    }

    @Test
    void aPlayerInOneThreadsHandsComesAgainOnlyOnceThatIsDone() throws InterruptedException {
        mailbox.post(List.of("a", "b"));
        List<String> first = mailbox.take(10);
        mailbox.post(List.of("a", "c"));

        assertThat(mailbox.take(10)).containsExactly("c");
        mailbox.done(first);
        assertThat(mailbox.take(10)).containsExactly("a");
    }
}
