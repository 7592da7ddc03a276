package io.grantline.ops;

/** A command did not achieve what was asked. Its message is all that the user needs to see. */
public class CommandFailure extends RuntimeException {
    public CommandFailure(String message) {
        super(message);
    }
}
