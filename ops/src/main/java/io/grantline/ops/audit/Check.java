package io.grantline.ops.audit;

/** A statement that returns one sentence for each breach. It sees one moment, so live writes can't mislead it. */
record Check(String name, String sql) {}
