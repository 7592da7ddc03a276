package io.grantline.ops;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/** One run of the command, in this process. */
public record Run(int status, String out, String err) {
    public static Run of(Map<String, String> variables, String... args) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Grantline.commandLine(variables)
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(args);
        return new Run(status, out.toString(), err.toString());
    }

    public static Run of(String... args) {
        return of(Map.of(), args);
    }
}
