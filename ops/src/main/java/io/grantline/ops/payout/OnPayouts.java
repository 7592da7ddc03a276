package io.grantline.ops.payout;

import io.grantline.ops.CommandFailure;
import io.grantline.ops.client.ApiOptions;
import io.grantline.ops.client.Output;
import io.grantline.shared.payout.PayoutState;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What the payout commands share: the API, and how a payout is shown. */
abstract class OnPayouts implements Runnable {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    Output output = new Output();

    @Mixin
    private ApiOptions api = new ApiOptions();

    abstract void run(PayoutClient payouts);

    @Override
    public final void run() {
        run(new PayoutClient(api.connect(spec), spec.commandLine().getErr()));
    }

    /** Prints the command's result. */
    final void show(PayoutView payout) {
        output.print(spec, payout.json(), json -> PayoutText.summary(payout));
    }

    /** Prints what comes before the result. */
    final void tell(String text) {
        output.tell(spec, text);
    }

    /** Shows the progress and then the result, and fails if someone stopped the payout short of the goal. */
    final void follow(PayoutClient payouts, PayoutView payout, PayoutState goal) {
        if (payout.isMoving()) {
            spec.commandLine()
                    .getErr()
                    .printf(
                            "Ctrl-C stops only this display. Run the command again, or 'grantline payout status %s', to look again.%n",
                            payout.id());
        }
        PayoutView last = payouts.follow(payout);
        show(last);
        if (!last.is(goal)) {
            throw new CommandFailure("Payout " + last.id() + " became " + last.state() + " before its end.");
        }
    }
}
