package io.grantline.ops.payout;

import picocli.CommandLine.Option;

/** How a payout is started or resumed. */
final class StartFlags {
    @Option(
            names = "--as-uploaded",
            description = "Pay the rewards as they were at upload, though they have changed since.")
    private boolean asUploaded;

    PayoutView start(PayoutClient payouts, String payoutId) {
        return payouts.act(payoutId, "start" + new QueryString().flag("asUploaded", asUploaded));
    }
}
