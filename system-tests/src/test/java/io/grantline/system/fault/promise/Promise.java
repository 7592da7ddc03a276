package io.grantline.system.fault.promise;

import io.grantline.system.fault.trial.Dossier;

/** A checker. It shares no code with the service, and is called from several threads. */
public interface Promise {
    void check(Dossier player, Expectations expect);

    /** Called once, after every player. */
    default void checkTotals(Expectations expect) {}
}
