package io.grantline.system.fault.cluster;

import io.grantline.system.fixture.Api;

/** An intake or a worker, with its own path to PostgreSQL. */
public record Node(Supervised process, Link database, Api management) {}
