package io.grantline.system.catalog;

import static io.grantline.system.fixture.Json.json;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.grantline.system.fixture.Api;
import io.grantline.system.fixture.Call;
import io.grantline.system.fixture.CommandRun;
import io.grantline.system.fixture.Crowd;
import io.grantline.system.fixture.Deployment;
import io.grantline.system.fixture.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogEditTest {
    private static final String ASSETS = "currencies: {coin: {}}\n";

    @RegisterExtension
    static final Deployment game = new Deployment().intakes(2).workers(0).catalog(ASSETS);

    private final Api admin = game.api().admin();

    @BeforeEach
    void startFromOneReward() {
        put("gift: {gives: {coin: 11}}").send().ok();
    }

    @Test
    void ofSixEditsOfOneVersionOneIsStored() {
        String read = etag(current());

        List<Reply> replies = Crowd.send(
                6,
                i -> put("gift: {gives: {coin: 11}}, new-" + i + ": {}")
                        .header("If-Match", read)
                        .via(game.api(i)));

        assertThat(replies).extracting(Reply::status).containsExactlyInAnyOrder(200, 412, 412, 412, 412, 412);
        for (int i = 0; i < replies.size(); i++) {
            if (replies.get(i).status() == 200) {
                assertThat(current().json().at("/catalog/rewards").has("new-" + i))
                        .isTrue();
                assertThat(etag(replies.get(i))).isEqualTo(etag(current())).isNotEqualTo(read);
            } else {
                assertThat(replies.get(i).refused(412, "catalog-changed")).contains("version " + version());
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "TAG"             | 200
            *                 | 200
            "a,b" , "TAG"     | 200
            W/"TAG"           | 200
            "TAG-gzip"        | 200
            "TAG0"            | 412
            "*"               | 412
            TAG               | 412
            ''                | 412
            """)
    void ifMatchIsAListOfTagsOrAStar(String header, int status) {
        String tag = etag(current()).replace("\"", "");

        put("other: {}").header("If-Match", header.replace("TAG", tag)).send().expect(status);
    }

    @Test
    void aDryRunIsHeldToThePreconditionToo() {
        String stale = etag(current());
        put("other: {}").send().ok();

        dryRun("third: {}").header("If-Match", stale).send().refused(412, "catalog-changed");
    }

    @Test
    void aTagNamesTheDocumentAndNotOnlyItsNumber() {
        String path = "/v1/catalog/versions/" + version();
        String before = etag(admin.get(path).send());
        assertThat(before).isEqualTo(etag(current()));

        // What a restore and another edit leave behind.
        game.sql()
                .run(
                        "UPDATE catalogs SET document = replace(document::text, '11', '12')::json WHERE version = ?",
                        version());
        Api restarted = game.startIntake(Deployment.PLAYER_KEYS, Deployment.STAFF_KEYS);

        put("other: {}").header("If-Match", before).via(restarted).send().refused(412, "catalog-changed");
        put("other: {}").send().ok();
    }

    @Test
    void aRetryWhoseFirstAnswerWasLostGetsThatAnswer() {
        Call edit = put("gift: {gives: {coin: 2}}").header("If-Match", etag(current()));
        Reply lost = edit.send().expect(200);

        Reply retried = edit.send().expect(200);

        assertThat(retried.text()).isEqualTo(lost.text());
        assertThat(etag(retried)).isEqualTo(etag(lost));
        put("gift: {gives: {coin: 3}}").send().ok();
        edit.send().refused(412, "catalog-changed");
    }

    @Test
    void theAnswerListsTheChanges() {
        String rewards = "gift: {gives: {coin: 2}}, extra: {claimable: true}";
        JsonNode expected = json("""
                {version: %d, changes: [{path: 'rewards.gift.gives.coin', from: 11, to: 2},
                                        {path: 'rewards.extra', from: null, to: {claimable: true}}]}""", version() + 1);

        assertThat(dryRun(rewards).send().ok()).isEqualTo(expected);
        assertThat(put(rewards).send().ok()).isEqualTo(expected);
    }

    @Test
    void aHugeEditListsItsFirstThousandChanges() {
        String many = IntStream.range(0, 1_200).mapToObj(n -> "r" + n + ": {}").collect(joining(", "));

        JsonNode answer = dryRun(many).send().ok();

        assertThat(answer.required("changes")).hasSize(1_000);
        assertThat(answer.required("moreChanges").asInt()).isEqualTo(201);
    }

    @Test
    void theCommandPrintsTheChangesAndAppliesOnlyOverTheNamedVersion(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("catalog.yaml"), catalog("gift: {gives: {coin: 2}}"));
        int read = version();

        assertThat(CommandRun.of(game, "catalog", "check", file).out()).contains("rewards.gift.gives.coin: 11 -> 2");
        CommandRun stale = CommandRun.of(game, "catalog", "apply", file, "--if-version", read - 1);
        assertThat(stale.exitCode()).isOne();
        assertThat(stale.err()).contains("catalog-changed", "version " + read);
        assertThat(version()).isEqualTo(read);

        assertThat(CommandRun.of(game, "catalog", "apply", file, "--if-version", read)
                        .out())
                .contains("version " + (read + 1), "rewards.gift.gives.coin: 11 -> 2");
    }

    private Reply current() {
        return admin.get("/v1/catalog").send().expect(200);
    }

    private int version() {
        return current().json().required("version").asInt();
    }

    private Call put(String rewards) {
        return admin.putCatalog(catalog(rewards));
    }

    private Call dryRun(String rewards) {
        return admin.call("PUT", "/v1/catalog?dryRun=true").body("application/yaml", catalog(rewards));
    }

    private static String catalog(String rewards) {
        return ASSETS + "rewards: {" + rewards + "}";
    }

    private static String etag(Reply reply) {
        return reply.header("ETag").orElse("\"none\"");
    }
}
