package io.grantline.intake.site;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.MimeMapping;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Serves one folder of resources. Vert.x's own static handler would unpack them to disk, which may be read-only. */
final class Folder {
    /** No name has a dot before its extension, so no path can leave the folder. */
    private static final String FILE = "(?<file>(?:/[a-z-]{1,40}){1,3}\\.(?:js|css|svg))";

    private record Content(Buffer bytes, String entityTag) {}

    private final String resources;
    private final String securityPolicy;
    private final Map<String, Content> loaded = new ConcurrentHashMap<>();

    Folder(String resources, String securityPolicy) {
        this.resources = resources;
        this.securityPolicy = securityPolicy;
    }

    void serveAt(Router router, String path) {
        router.get(path).method(HttpMethod.HEAD).handler(context -> send(context, "/index.html"));
        router.getWithRegex(path + FILE)
                .method(HttpMethod.HEAD)
                .handler(context -> send(context, context.pathParam("file")));
    }

    /** Serves one file under its own name. */
    void serveFile(Router router, String file, String contentType) {
        router.get(file).method(HttpMethod.HEAD).handler(context -> send(context, file, contentType));
    }

    private void send(RoutingContext context, String file) {
        send(context, file, MimeMapping.mimeTypeForFilename(file) + "; charset=utf-8");
    }

    private void send(RoutingContext context, String file, String contentType) {
        Content content = loaded.computeIfAbsent(file, this::load);
        if (content == null) {
            context.next();
            return;
        }
        context.etag(content.entityTag())
                .response()
                .putHeader("Content-Type", contentType)
                .putHeader("Cache-Control", "no-cache")
                .putHeader("Content-Security-Policy", securityPolicy)
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader("Referrer-Policy", "no-referrer");
        if (context.isFresh()) {
            context.response().setStatusCode(304).end();
        } else {
            context.response().end(content.bytes());
        }
    }

    private @Nullable Content load(String file) {
        try (InputStream in = Folder.class.getResourceAsStream(resources + file)) {
            if (in == null) {
                return null;
            }
            byte[] bytes = in.readAllBytes();
            return new Content(
                    Buffer.buffer(bytes), UUID.nameUUIDFromBytes(bytes).toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
