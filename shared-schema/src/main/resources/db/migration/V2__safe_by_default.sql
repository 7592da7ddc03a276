-- Runs in one transaction, so it is applied whole or not at all.

-- A table without a key can't be deleted from while a publication covers it, unless its whole row stands for the key.
ALTER TABLE count_log REPLICA IDENTITY FULL;
