package io.grantline.ops.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;

/** The once-only rewards that the payout paths give. None gives the currency of the claims, so each is checked apart. */
enum PayoutReward {
    EARLIER(1, 0),
    CURRENCY(100, 0),
    ITEM(0, 5),
    BESIDE_CLAIMS(10_000, 0);

    static final String PREFIX = "payout-";
    static final String GEM = "gem";
    static final String POTION = "potion";

    final int gems;
    final int potions;

    PayoutReward(int gems, int potions) {
        this.gems = gems;
        this.potions = potions;
    }

    static void describe(ObjectNode catalog) {
        catalog.withObjectProperty("currencies").putObject(GEM);
        catalog.withObjectProperty("containers").putObject("bag").put("slots", 40);
        catalog.withObjectProperty("items")
                .putObject(POTION)
                .put("maxStack", 99)
                .put("container", "bag");
        for (PayoutReward reward : values()) {
            catalog.withObjectProperty("rewards")
                    .putObject(reward.id())
                    .putObject("gives")
                    .put(reward.gems > 0 ? GEM : POTION, reward.gems + reward.potions);
        }
    }

    String id() {
        return PREFIX + name().toLowerCase(Locale.ROOT);
    }
}
