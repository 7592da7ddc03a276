-- Ids are compared bytewise (COLLATE "C"). Fixed-width columns come first, so that rows need no padding.

-- Times cross the wire as arrays of epoch milliseconds, which need no parsing.
CREATE FUNCTION from_millis(millis bigint) RETURNS timestamptz
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN to_timestamp(millis::float8 / 1000);

CREATE TABLE catalogs (
    applied_at timestamptz NOT NULL DEFAULT now(),
    version    integer NOT NULL CONSTRAINT catalogs_pkey PRIMARY KEY,
    actor      text NOT NULL,
    document   json NOT NULL
);

-- One row for each reward that any catalog has had. Without a total, grants are not counted.
CREATE TABLE supplies (
    total     bigint,
    granted   bigint NOT NULL DEFAULT 0 CONSTRAINT granted_not_negative CHECK (granted >= 0),
    reward_id text COLLATE "C" CONSTRAINT supplies_pkey PRIMARY KEY
);

-- Every writer locks this row first. It holds the balances, so that a currency grant rewrites one row.
CREATE TABLE players (
    number            bigint GENERATED ALWAYS AS IDENTITY (CACHE 100),
    transaction_count bigint NOT NULL DEFAULT 0,
    stacks_made       bigint NOT NULL DEFAULT 0,
    player_id         text COLLATE "C" CONSTRAINT players_pkey PRIMARY KEY,
    balances          jsonb,
    inbox             jsonb,
    CONSTRAINT balances_in_range CHECK (NOT balances @? '$.* ? (@ > 9007199254740991 || @ < -9007199254740991)'),
    CONSTRAINT inbox_in_range CHECK (NOT inbox @? '$.* ? (@ > 9007199254740991 || @ < 1)')
) WITH (fillfactor = 45); -- A payout rewrites a whole page at once. With room for that, no index is touched.

CREATE TABLE stacks (
    quantity  bigint NOT NULL,
    max_stack bigint NOT NULL,
    version   bigint NOT NULL,
    player_id text COLLATE "C" NOT NULL,
    stack_id  text COLLATE "C" NOT NULL,
    item      text COLLATE "C" NOT NULL,
    container text COLLATE "C" NOT NULL,
    CONSTRAINT stacks_pkey PRIMARY KEY (player_id, stack_id),
    CONSTRAINT quantity_in_range CHECK (0 < quantity AND quantity <= max_stack)
) WITH (fillfactor = 70);

-- The ledger. A player's transactions are numbered 1, 2, 3..., so two writers that decided from the same state
-- collide on the primary key, whatever the operation.
CREATE TABLE transactions (
    number            bigint NOT NULL,
    at                timestamptz NOT NULL,
    request_id        bigint,
    payout_id         bigint,
    revokes           bigint,      -- the number of the transaction that this one takes back
    tally_at          timestamptz, -- places a grant, and its revocation, in a period of the reward's limit
    tally             smallint,    -- 1 for a grant, -1 for a revocation that reopens, 0 for one that does not
    player_id         text COLLATE "C" NOT NULL,
    reward_id         text COLLATE "C",
    operation         text NOT NULL,
    changes           json NOT NULL,
    balances          json NOT NULL,
    stacks            json,
    removed_stack_ids json,
    inbox             json,
    shortfall         json,
    actor             text,
    reason            text,
    campaign          text,
    event_id          text,
    CONSTRAINT transactions_pkey PRIMARY KEY (player_id, number)
);

CREATE UNIQUE INDEX one_transaction_per_request ON transactions (request_id) WHERE request_id IS NOT NULL;
CREATE UNIQUE INDEX one_revocation_per_transaction ON transactions (player_id, revokes) WHERE revokes IS NOT NULL;
-- The reward leads, so that a payout fills one stretch of the index instead of touching all of it.
CREATE INDEX transactions_by_reward ON transactions (reward_id, player_id, tally_at) WHERE reward_id IS NOT NULL;

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the ledger is immutable: revoke or adjust instead';
END $$;

CREATE TRIGGER ledger_is_immutable BEFORE UPDATE OR DELETE OR TRUNCATE ON transactions
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Orders a player's requests, so it must not be cached per connection.
CREATE SEQUENCE request_ids;

-- The idempotency rows, never changed from acceptance to purge. Each has exactly one row elsewhere: in `queue` while it
-- is PENDING, and then in `transactions` or in `outcomes`.
CREATE TABLE requests (
    request_id      bigint NOT NULL,
    accepted_at     timestamptz NOT NULL,
    event_time      timestamptz,    -- of the event that a campaign made this request for
    catalog_version integer NOT NULL,
    player_id       text COLLATE "C" NOT NULL,
    key_digest      bytea NOT NULL, -- of the player, the operation, the kind of token and the key
    fingerprint     bytea NOT NULL,
    operation       text NOT NULL,
    input           json NOT NULL,
    actor           text,
    reason          text,
    CONSTRAINT requests_pkey PRIMARY KEY (player_id, request_id),
    CONSTRAINT one_request_per_key UNIQUE (key_digest)
);

CREATE INDEX requests_by_age ON requests (accepted_at);

-- Points to the PENDING requests. The lease on a player's oldest row covers all of that player's rows. A request is
-- finished by the commit that deletes its row, and only one commit can.
CREATE TABLE queue (
    request_id bigint NOT NULL,
    queued_at  timestamptz NOT NULL DEFAULT now(),
    due_at     timestamptz NOT NULL DEFAULT now(), -- when the lease or the back-off ends
    fence      integer NOT NULL DEFAULT 0,         -- raised by each lease
    failures   integer NOT NULL DEFAULT 0,         -- how often the request broke a worker, alone
    player_id  text COLLATE "C" NOT NULL,
    CONSTRAINT queue_pkey PRIMARY KEY (player_id, request_id)
) WITH (fillfactor = 45, vacuum_truncate = false); -- Truncating would lock out writers.

-- How a request ended that made no transaction: a failure, or a campaign's match short of its count.
CREATE TABLE outcomes (
    request_id  bigint NOT NULL,
    finished_at timestamptz NOT NULL,
    status      smallint NOT NULL,
    player_id   text COLLATE "C" NOT NULL,
    answer      json NOT NULL, -- the problem or the result, as it is replayed
    CONSTRAINT outcomes_pkey PRIMARY KEY (player_id, request_id)
);

-- Each request with how it ended, if it has. LIMIT makes each join a look-up, whatever the tables' sizes, and
-- the concatenation keeps the planner from walking the player's ledger.
CREATE VIEW request_states AS
    SELECT requests.*, made.*, outcome.finished_at, outcome.status, outcome.answer,
           CASE WHEN made.at IS NOT NULL OR outcome.status = 200 THEN 'SUCCEEDED'
                WHEN outcome.status IS NOT NULL THEN 'FAILED' ELSE 'PENDING' END AS state,
           (SELECT number FROM players WHERE player_id = requests.player_id AND made.at IS NOT NULL) AS player_number
    FROM requests
    LEFT JOIN LATERAL (SELECT number, at, payout_id, revokes, tally_at, tally, reward_id, changes, balances, stacks,
                              removed_stack_ids, inbox, shortfall, campaign, event_id
                       FROM transactions WHERE request_id = requests.request_id AND player_id || '' = requests.player_id
                       LIMIT 1) AS made ON true
    LEFT JOIN LATERAL (SELECT * FROM outcomes
                       WHERE player_id = requests.player_id AND request_id = requests.request_id AND made.at IS NULL
                       LIMIT 1) AS outcome ON true;

-- The time of the newest event whose request was purged. No event that is as old can make a request again.
CREATE TABLE event_horizon (
    purged_through timestamptz NOT NULL,
    only_row       boolean DEFAULT true CONSTRAINT event_horizon_pkey PRIMARY KEY CONSTRAINT one_horizon CHECK (only_row)
);
INSERT INTO event_horizon (purged_through) VALUES ('0001-01-01T00:00:00Z');

-- The matches toward a campaign's next grant, for campaigns with a count. The player's lock covers these rows.
CREATE TABLE campaign_progress (
    period_start timestamptz NOT NULL,
    matches      bigint NOT NULL CONSTRAINT matches_not_negative CHECK (matches >= 0),
    player_id    text COLLATE "C" NOT NULL,
    campaign     text COLLATE "C" NOT NULL,
    CONSTRAINT campaign_progress_pkey PRIMARY KEY (player_id, campaign, period_start)
) WITH (fillfactor = 70);

-- Leaves out the one period that never ends.
CREATE INDEX progress_by_age ON campaign_progress (period_start) WHERE period_start > '0001-01-01T00:00:00Z';

-- The outcome events of one commit, until Kafka has acknowledged them.
CREATE TABLE outbox (
    outbox_id      bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT outbox_pkey PRIMARY KEY,
    queued_at      timestamptz NOT NULL DEFAULT now(),
    due_at         timestamptz NOT NULL DEFAULT now(), -- when a relay's lease ends
    event_count    integer NOT NULL,
    unpacked_bytes integer NOT NULL,
    events         bytea NOT NULL                      -- CloudEvents, one a line, compressed with zstd
) WITH (fillfactor = 45, vacuum_truncate = false, toast.vacuum_truncate = false);
ALTER TABLE outbox ALTER events SET STORAGE EXTERNAL; -- It is compressed already.

-- A file on its way in. Its id becomes the payout's. Once it is closed, whatever no payout owns is swept away.
CREATE TABLE payout_uploads (
    payout_id  bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT payout_uploads_pkey PRIMARY KEY,
    touched_at timestamptz NOT NULL DEFAULT now(),
    closed     boolean NOT NULL DEFAULT false
);

-- An upload's rows in the order of the file, some thousands to a block, until they are sorted into chunks.
CREATE TABLE payout_staging (
    payout_id  bigint NOT NULL,
    block      integer NOT NULL,
    lines      bigint[] NOT NULL,
    player_ids text[] COLLATE "C" NOT NULL,
    reward_ids text[] COLLATE "C" NOT NULL,
    amounts    text[] COLLATE "C" NOT NULL,
    CONSTRAINT payout_staging_pkey PRIMARY KEY (payout_id, block)
);

CREATE TYPE payout_state AS ENUM ('READY', 'RUNNING', 'PAUSED', 'CANCELLED', 'COMPLETED', 'REVOKING', 'REVOKED');

CREATE TABLE payouts (
    payout_id        bigint CONSTRAINT payouts_pkey PRIMARY KEY,
    created_at       timestamptz NOT NULL,
    started_at       timestamptz, -- of the first start, which fixes the rewards' periods
    catalog_version  integer NOT NULL,
    state            payout_state NOT NULL DEFAULT 'READY',
    record_only      boolean NOT NULL,
    debt             boolean,     -- these three are set by the revocation
    reopen           boolean,
    revocation_actor text,
    key_digest       bytea NOT NULL CONSTRAINT one_payout_per_key UNIQUE,
    fingerprint      bytea NOT NULL,
    actor            text NOT NULL,
    reason           text,
    summary          json NOT NULL, -- the dry run
    progress         json NOT NULL  -- changes in the same commit as each chunk
) WITH (fillfactor = 50);

CREATE INDEX payouts_at_work ON payouts (payout_id) WHERE state IN ('RUNNING', 'REVOKING');

-- The rows of a range of players, one array a column: a million grants are five hundred chunks, not a million rows.
CREATE TABLE payout_chunks (
    payout_id    bigint NOT NULL,
    due_at       timestamptz NOT NULL DEFAULT now(), -- when the lease or the back-off ends
    fence        integer NOT NULL DEFAULT 0,         -- raised by each lease
    saved_fence  integer NOT NULL DEFAULT 0,         -- of the last lease that committed anything
    failures     integer NOT NULL DEFAULT 0,         -- the passes in which a row broke a worker, alone
    pending      integer NOT NULL,
    granted      integer NOT NULL DEFAULT 0,
    first_player text COLLATE "C" NOT NULL,
    lines        bigint[] NOT NULL,
    player_ids   text[] COLLATE "C" NOT NULL,
    reward_ids   text[] NOT NULL,
    amounts      text[] NOT NULL,   -- as JSON, or null, for each row
    outcomes     text[] NOT NULL,
    transactions bigint[] NOT NULL, -- the number of each row's grant in its player's ledger, or 0
    details      text[] NOT NULL,
    CONSTRAINT payout_chunks_pkey PRIMARY KEY (payout_id, first_player)
);

CREATE INDEX chunks_to_pay ON payout_chunks (payout_id, first_player) WHERE pending > 0;
CREATE INDEX chunks_to_revoke ON payout_chunks (payout_id, first_player) WHERE granted > 0;

-- Compressing ids costs more time than it saves.
ALTER TABLE payout_staging ALTER lines SET STORAGE EXTERNAL, ALTER player_ids SET STORAGE EXTERNAL;
ALTER TABLE payout_chunks ALTER lines SET STORAGE EXTERNAL, ALTER player_ids SET STORAGE EXTERNAL;

CREATE TABLE payout_bad_rows (
    payout_id   bigint NOT NULL,
    line        bigint NOT NULL,
    player_text text COLLATE "C" NOT NULL,
    reward_text text NOT NULL,
    detail      text NOT NULL,
    CONSTRAINT payout_bad_rows_pkey PRIMARY KEY (payout_id, line)
);

CREATE INDEX bad_rows_by_player ON payout_bad_rows (player_text, payout_id, line);

-- What each commit did, as parallel arrays, until a worker adds it to `counts`. It has no index and no row to wait for.
CREATE TABLE count_log (
    at       timestamptz NOT NULL DEFAULT now(),
    amounts  bigint[] NOT NULL,
    measures text[] COLLATE "C" NOT NULL,
    subjects text[] COLLATE "C" NOT NULL
) WITH (vacuum_truncate = false);

CREATE TABLE counts (
    period  timestamptz NOT NULL,
    amount  bigint NOT NULL,
    measure text COLLATE "C" NOT NULL,
    subject text COLLATE "C" NOT NULL,
    CONSTRAINT counts_pkey PRIMARY KEY (period, measure, subject)
) WITH (fillfactor = 70);

-- Rewards and campaigns are counted for all time, and everything else in periods of five seconds.
CREATE FUNCTION count_period(measure text, at timestamptz) RETURNS timestamptz
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN measure IN ('GRANTS', 'REVOCATIONS', 'CAMPAIGN_MATCHES', 'CAMPAIGN_GRANTS') THEN '-infinity'
                ELSE date_bin('5 seconds', at, 'epoch') END;

CREATE VIEW current_counts AS
    SELECT period, measure, subject, amount FROM counts
    UNION ALL
    SELECT count_period(measure, at), measure, subject, amount
    FROM count_log, unnest(measures, subjects, amounts) AS entry (measure, subject, amount);
