package io.grantline.intake.http;

import static java.util.stream.Collectors.flatMapping;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import io.grantline.economy.problem.Code;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Answers the calls that reach no endpoint, with a problem document like any other refusal. */
record Unrouted(Responder responder) {
    private static final List<String> METHODS_OF_PAGES = List.of("GET", "HEAD");

    /** Call it once the router has all of the API's routes. */
    void addTo(Router router) {
        // The router names the allowed methods only in an answer of its own, which is no problem document.
        methodsByPath(router)
                .forEach((path, allowed) -> router.route(path).handler(context -> refuseMethod(context, allowed)));
        router.errorHandler(405, context -> refuseMethod(context, METHODS_OF_PAGES));
        router.errorHandler(
                404, context -> refuse(context, Code.NOT_FOUND, "There is no such route. /openapi.yaml lists them."));
        router.errorHandler(
                400,
                context -> refuse(
                        context,
                        Code.INVALID_REQUEST,
                        "The URL or the Host header is malformed. Check its percent-encoding."));
        router.errorHandler(500, context -> responder.fail(context.request(), context.failure()));
    }

    private static Map<String, TreeSet<String>> methodsByPath(Router router) {
        return router.getRoutes().stream()
                .filter(route -> route.getPath() != null)
                .collect(groupingBy(
                        Route::getPath,
                        flatMapping(
                                route -> route.methods().stream().map(HttpMethod::name), toCollection(TreeSet::new))));
    }

    private void refuseMethod(RoutingContext context, Collection<String> allowed) {
        context.response().putHeader(HttpHeaders.ALLOW, String.join(", ", allowed));
        refuse(context, Code.METHOD_NOT_ALLOWED, "This route takes only " + String.join(" and ", allowed) + ".");
    }

    private void refuse(RoutingContext context, Code code, String detail) {
        responder.fail(context.request(), code.exception(detail));
    }
}
