-- One row: the house's keys, and where its own chain ends.
CREATE TABLE house (
    public_key BYTEA NOT NULL,
    -- NULL where the key is kept outside the database.
    signing_key BYTEA,
    seq BIGINT NOT NULL,
    hash BYTEA NOT NULL,
    -- The SHA-256 of the pit boss's one-time code, until it is used.
    pit_code BYTEA
);

-- The audit trail. Chain 0 is the house's, and any other is the table's of that number.
CREATE TABLE entries (
    chain BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    body TEXT NOT NULL,
    hash BYTEA NOT NULL,
    signature BYTEA NOT NULL,
    PRIMARY KEY (chain, seq)
);

-- The ids of the commands that have been carried out, by which a repeat is known. A table's are
-- filed each time its chain reaches a multiple of 256 events: the latest are in its entries alone.
CREATE TABLE commands (
    table_id BIGINT NOT NULL,
    player BIGINT NOT NULL,
    id TEXT NOT NULL,
    PRIMARY KEY (table_id, player, id)
) WITHOUT ROWID;

-- The servers that share a PostgreSQL house. Each keeps its row by renewing its lease.
CREATE TABLE nodes (
    id BIGINT NOT NULL PRIMARY KEY,
    address TEXT NOT NULL,
    -- What another node shows when it relays a request to this one.
    pass BYTEA NOT NULL,
    expires BIGINT NOT NULL
);

CREATE TABLE tables (
    id BIGINT NOT NULL PRIMARY KEY,
    closed BIGINT NOT NULL,
    -- The last event, and the one that a restart reads from.
    seq BIGINT NOT NULL,
    checkpoint BIGINT NOT NULL,
    -- Every write names the epoch, so raising it shuts out whoever ran the table before.
    epoch BIGINT NOT NULL,
    owner BIGINT REFERENCES nodes ON DELETE SET NULL
) WITHOUT ROWID;

-- What the lobby shows of each table, as JSON. It is kept apart from the row that every commit
-- rewrites, so that hundreds of those share a page.
CREATE TABLE listings (
    table_id BIGINT NOT NULL PRIMARY KEY,
    listing TEXT NOT NULL
);

-- The house's seeds. One is secret until its shoe is retired.
CREATE TABLE seeds (
    table_id BIGINT NOT NULL,
    shoe BIGINT NOT NULL,
    seed BYTEA NOT NULL,
    PRIMARY KEY (table_id, shoe)
) WITHOUT ROWID;

CREATE TABLE players (
    id BIGINT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL,
    bot BIGINT NOT NULL,
    joined BIGINT NOT NULL,
    login TEXT UNIQUE,
    -- An Argon2id hash.
    password TEXT
);

-- Player 0 is the pit boss.
CREATE TABLE tokens (
    hash BYTEA NOT NULL PRIMARY KEY,
    player BIGINT NOT NULL,
    issued BIGINT NOT NULL
);

-- The ledger's accounts in cents, which sum to zero. An account with no player or table has 0.
CREATE TABLE accounts (
    player BIGINT NOT NULL,
    table_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    cents BIGINT NOT NULL,
    PRIMARY KEY (player, table_id, kind)
) WITHOUT ROWID;

-- Each change to a player's balance, with the event that caused it. Transfers within a table
-- are not copied here: they are read from its chain.
CREATE TABLE statements (
    player BIGINT NOT NULL,
    at BIGINT NOT NULL,
    chain BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    kind TEXT NOT NULL,
    cents BIGINT NOT NULL,
    PRIMARY KEY (player, at, chain, seq)
);
