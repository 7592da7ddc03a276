package io.grantline.economy;

/** The range of every amount: what a JSON number holds exactly in any language. */
public final class Amounts {
    public static final long MAX = (1L << 53) - 1;

    private Amounts() {}
}
