package io.grantline.ops.bench;

import io.grantline.ops.token.TokenSigner;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/** Numbered players, each with a token of their own that is signed before any clock starts. */
final class Players {
    static final String ID_PREFIX = "player-";

    private final String[] tokens;
    private final int[] order;

    Players(int count, TokenSigner signer) {
        tokens = new String[count];
        Arrays.parallelSetAll(tokens, player -> signer.player(id(player), Rig.TOKEN_LIFE));
        order = shuffled(count);
    }

    /** In id order, every write would land on an index page that is already hot. */
    static int[] shuffled(int count) {
        int[] order = IntStream.range(0, count).toArray();
        ArrayUtils.shuffle(order, new Random(count));
        return order;
    }

    static String id(int player) {
        return ID_PREFIX + player;
    }

    int count() {
        return tokens.length;
    }

    /** Every player has one turn in each round, in a random order. */
    int whoseTurn(long turn) {
        return order[(int) (turn % order.length)];
    }

    String token(int player) {
        return tokens[player];
    }
}
