package io.grantline.economy.catalog;

import io.grantline.economy.event.Condition;
import io.grantline.economy.event.GameEvent;

/** Whether an event matches a campaign, or the first reason why not. The detail is empty unless a condition failed. */
public record Verdict(Finding finding, String detail) {
    /** In the order of the checks. */
    public enum Finding {
        OTHER_TYPE,
        OUTSIDE_WINDOW,
        CONDITION_FAILED,
        CONDITION_FALSE,
        MATCH
    }

    public static Verdict of(GameEvent event, Campaign campaign, Catalog catalog) {
        if (!campaign.event().equals(event.type())) {
            return new Verdict(Finding.OTHER_TYPE, "");
        }
        if (!catalog.reward(campaign.reward()).isOpen(event.time())) {
            return new Verdict(Finding.OUTSIDE_WINDOW, "");
        }
        try {
            boolean holds = campaign.when() == null || campaign.when().holdsFor(event);
            return new Verdict(holds ? Finding.MATCH : Finding.CONDITION_FALSE, "");
        } catch (Condition.Failure e) {
            return new Verdict(Finding.CONDITION_FAILED, e.detail());
        }
    }
}
