-- Runs in one transaction, so it is applied whole or not at all.

-- A table without a key can't be deleted from while a publication covers it, unless its whole row stands for the key.
ALTER TABLE count_log REPLICA IDENTITY FULL;

-- How long a finished request is replayed. It is kept here so that no process can purge by a value of its own.
CREATE TABLE retention (
    millis   bigint NOT NULL CONSTRAINT retention_is_positive CHECK (millis > 0),
    only_row boolean DEFAULT true CONSTRAINT retention_pkey PRIMARY KEY CONSTRAINT one_retention CHECK (only_row)
);
INSERT INTO retention (millis) VALUES (${retention_millis});
