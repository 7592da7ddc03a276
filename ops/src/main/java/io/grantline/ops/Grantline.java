package io.grantline.ops;

import io.grantline.ops.audit.AuditCommand;
import io.grantline.ops.bench.BenchCommand;
import io.grantline.ops.client.CampaignCommand;
import io.grantline.ops.client.CatalogCommand;
import io.grantline.ops.client.ParkedCommand;
import io.grantline.ops.client.PlayerCommand;
import io.grantline.ops.dev.DevCommand;
import io.grantline.ops.payout.PayoutCommand;
import io.grantline.ops.server.IntakeCommand;
import io.grantline.ops.server.MigrateCommand;
import io.grantline.ops.server.WorkerCommand;
import io.grantline.ops.settings.Converters;
import io.grantline.ops.settings.Environment;
import io.grantline.ops.token.TokenCommand;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The {@code grantline} command. */
@Command(
        name = "grantline",
        description = "Gives game players their rewards exactly once. Start with: grantline dev",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Grantline.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        subcommands = {
            DevCommand.class,
            IntakeCommand.class,
            WorkerCommand.class,
            MigrateCommand.class,
            TokenCommand.class,
            CatalogCommand.class,
            PayoutCommand.class,
            CampaignCommand.class,
            PlayerCommand.class,
            ParkedCommand.class,
            AuditCommand.class,
            BenchCommand.class,
            CommandLine.HelpCommand.class
        })
public final class Grantline {
    private Grantline() {}

    public static void main(String[] args) {
        // Kafka's broker does not start under some locales, Turkish for one.
        Locale.setDefault(Locale.ROOT);
        System.exit(commandLine(System.getenv()).execute(args));
    }

    public static CommandLine commandLine(Map<String, String> variables) {
        var command = new CommandLine(new Grantline())
                .setDefaultValueProvider(new Environment(variables))
                // A player id may begin with @.
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpLongOptionsMaxWidth(32)
                .setParameterExceptionHandler(Failures::badUsage)
                .setExecutionExceptionHandler(Failures::failed);
        Converters.register(command);
        Environment.listVariablesInHelp(command);
        return command;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Grantline.class.getPackage().getImplementationVersion();
            return new String[] {"grantline " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
