package io.grantline.economy;

import java.util.regex.Pattern;

/** How numbered things are written as the opaque ids that callers see. */
public enum IdFormat {
    REQUEST("req_"),
    PAYOUT("pay_"),
    TRANSACTION("txn_"),
    STACK("stk_");

    private static final int RADIX = 36;
    private static final Pattern DIGITS = Pattern.compile("[1-9a-z][0-9a-z]{0,11}");

    private final String prefix;

    IdFormat(String prefix) {
        this.prefix = prefix;
    }

    public String format(long number) {
        return prefix + Long.toString(number, RADIX);
    }

    /** The id of a thing that is numbered per player. The player's own number makes it unique. */
    public String format(long playerNumber, long number) {
        return format(playerNumber) + '_' + Long.toString(number, RADIX);
    }

    /** Returns the number in an id, or 0, which nothing has, if the text is no such id. */
    public long parse(String id) {
        return numberAfter(prefix, id);
    }

    /** Like {@link #parse(String)}, and also 0 for another player's id. */
    public long parse(long playerNumber, String id) {
        return numberAfter(format(playerNumber) + '_', id);
    }

    private static long numberAfter(String start, String id) {
        String digits = id.startsWith(start) ? id.substring(start.length()) : "";
        return DIGITS.matcher(digits).matches() ? Long.parseLong(digits, RADIX) : 0;
    }
}
