package io.grantline.ops.server;

import io.grantline.intake.IntakeSettings;
import io.grantline.ops.settings.Environment;
import io.grantline.ops.settings.IntakeOptions;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code grantline intake}. */
@Command(
        name = "intake",
        description = "Serve the HTTP API: check, store and answer requests. Run any number.",
        footer = IntakeOptions.SECRETS_HELP)
public final class IntakeCommand extends RoleCommand {
    @Mixin
    private IntakeOptions intake = new IntakeOptions();

    @Override
    Function<Roles, String> prepare() {
        IntakeSettings settings = intake.settings(hosts.host(), Environment.of(spec), name -> Optional.empty());
        return roles ->
                "API on " + hosts.host() + ":" + roles.startIntake(settings).port();
    }
}
