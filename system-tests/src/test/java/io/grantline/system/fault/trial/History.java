package io.grantline.system.fault.trial;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The exchanges, one JSON object a line, in several files so that the checkers can take a few players at a time. */
final class History implements AutoCloseable {
    static final int SHARDS = 64;
    private static final JsonMapper JSON =
            JsonMapper.builder().disable(MapperFeature.AUTO_DETECT_IS_GETTERS).build();

    private final Path folder;
    private final List<Writer> writers = new ArrayList<>();

    History(Path folder) throws IOException {
        this.folder = folder;
        for (int shard = 0; shard < SHARDS; shard++) {
            writers.add(Files.newBufferedWriter(file(shard)));
        }
    }

    static int shardOf(String playerId) {
        return Math.floorMod(playerId.hashCode(), SHARDS);
    }

    void add(Exchange exchange) {
        try {
            writers.get(shardOf(exchange.playerId())).write(JSON.writeValueAsString(exchange) + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Map<String, List<Exchange>> byPlayer(int shard) {
        try (MappingIterator<Exchange> lines =
                JSON.readerFor(Exchange.class).readValues(file(shard).toFile())) {
            return lines.readAll().stream().collect(groupingBy(Exchange::playerId));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        for (Writer writer : writers) {
            writer.close();
        }
    }

    private Path file(int shard) {
        return folder.resolve("history-" + shard + ".jsonl");
    }
}
