package io.grantline.intake.payout.file;

/** A row that can't be paid. Its texts are short and safe to store. */
public record BadRow(long line, String playerText, String rewardText, String detail) {}
