package io.grantline.ops.bench;

import java.util.function.Consumer;

/**
 * One call of a {@link Load}.
 *
 * @param request the whole HTTP/1.1 request, in ASCII
 * @param onSuccess is given the body of the 200 that ends the call
 */
record Call(String request, Consumer<String> onSuccess) {}
