package io.grantline.intake.payout.file;

/** Stops the reading of one row, and says why. */
final class BadCell extends Exception {
    private final String detail;

    BadCell(String detail) {
        super(detail, null, false, false);
        this.detail = detail;
    }

    String detail() {
        return detail;
    }
}
