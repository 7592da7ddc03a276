package io.grantline.ops.server;

import io.grantline.ops.settings.WorkerOptions;
import io.grantline.worker.WorkerSettings;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code grantline worker}. */
@Command(name = "worker", description = "Apply stored requests to wallets and inventories. Run any number.")
public final class WorkerCommand extends RoleCommand {
    @Mixin
    private WorkerOptions worker = new WorkerOptions();

    @Override
    Function<Roles, String> prepare() {
        WorkerSettings settings = worker.settings();
        return roles -> {
            roles.startWorker(settings);
            return "applying requests";
        };
    }
}
