package io.grantline.ops.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.grantline.ops.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CampaignCommandTest {
    @Test
    void itSaysWhyEachCampaignWouldMatchOrNot(@TempDir Path dir) throws IOException {
        Path catalog = Files.writeString(dir.resolve("catalog.yaml"), """
                rewards: {chest: {}, past: {closes: 2020-01-01T00:00:00Z}}
                campaigns:
                  any: {event: com.example.boss.defeated, reward: chest}
                  login: {event: login, reward: chest}
                  over: {event: com.example.boss.defeated, reward: past}
                  hard: {event: com.example.boss.defeated, when: data.level > 50, reward: chest}
                  typo: {event: com.example.boss.defeated, when: data.levle > 5, reward: chest}
                """);

        Run run = Run.of("campaign", "try", "../examples/boss-defeated.json", "--catalog", catalog.toString());

        assertThat(run.status()).isZero();
        assertThat(run.out()).startsWith("""
                any    match     it earns chest
                login  no match  it is for events of type login
                over   no match  past closed at 2020-01-01T00:00:00Z
                hard   no match  its condition is false: data.level > 50
                typo   no match  its condition can't be evaluated:""").contains("levle");
    }

    @Test
    void aMalformedEventIsRefusedWithItsCause(@TempDir Path dir) throws IOException {
        Path event = Files.writeString(dir.resolve("event.json"), "{\"specversion\": \"1.0\"}");

        Run run = Run.of("campaign", "try", event.toString(), "--catalog", "../examples/catalog.yaml");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("it has no id");
    }
}
