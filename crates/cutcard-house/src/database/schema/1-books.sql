-- What is worked out from finished rounds, in the transaction that records them. All of it
-- follows from the chains, and `cutcard audit` checks that it does. Money is in cents.

-- Each set of rules that a round was dealt under, as JSON, by a fingerprint of that text.
CREATE TABLE rule_sets (
    id BIGINT NOT NULL PRIMARY KEY,
    rules TEXT NOT NULL
);

-- Where each round lies in its table's chain, and who was dealt to, as JSON.
CREATE TABLE rounds (
    table_id BIGINT NOT NULL,
    round BIGINT NOT NULL,
    at BIGINT NOT NULL,
    first_seq BIGINT NOT NULL,
    last_seq BIGINT NOT NULL,
    rules BIGINT NOT NULL,
    seats TEXT NOT NULL,
    PRIMARY KEY (table_id, round)
);

-- Each player's rounds, numbered from 1, with their net so far.
CREATE TABLE plays (
    player BIGINT NOT NULL,
    ordinal BIGINT NOT NULL,
    at BIGINT NOT NULL,
    table_id BIGINT NOT NULL,
    round BIGINT NOT NULL,
    running BIGINT NOT NULL,
    PRIMARY KEY (player, ordinal)
) WITHOUT ROWID;

-- A player's statistics in each half-hour since the epoch. Slot 0 is all time.
CREATE TABLE tallies (
    player BIGINT NOT NULL,
    slot BIGINT NOT NULL,
    first_at BIGINT NOT NULL,
    last_at BIGINT NOT NULL,
    rounds BIGINT NOT NULL,
    won BIGINT NOT NULL,
    lost BIGINT NOT NULL,
    pushed BIGINT NOT NULL,
    naturals BIGINT NOT NULL,
    doubles BIGINT NOT NULL,
    splits BIGINT NOT NULL,
    wagered BIGINT NOT NULL,
    net BIGINT NOT NULL,
    best BIGINT NOT NULL,
    worst BIGINT NOT NULL,
    PRIMARY KEY (player, slot)
) WITHOUT ROWID;

-- What each kind of bet took and paid in each half-hour. Player 0 is the whole table.
CREATE TABLE takings (
    slot BIGINT NOT NULL,
    player BIGINT NOT NULL,
    table_id BIGINT NOT NULL,
    rules BIGINT NOT NULL,
    bet TEXT NOT NULL,
    first_at BIGINT NOT NULL,
    last_at BIGINT NOT NULL,
    rounds BIGINT NOT NULL,
    wagered BIGINT NOT NULL,
    paid BIGINT NOT NULL,
    -- In cents squared. Times the variance of a unit bet, it is the variance of the hold.
    exposure BIGINT NOT NULL,
    PRIMARY KEY (slot, player, table_id, rules, bet)
) WITHOUT ROWID;
CREATE INDEX takings_of_tables ON takings (slot) WHERE player = 0;

-- A player's own limits as JSON, copied from their latest record in the house's chain.
CREATE TABLE limits (
    player BIGINT NOT NULL PRIMARY KEY,
    limits TEXT NOT NULL
);

-- Grants, top-ups and adjustments, which turn a net into a bankroll.
CREATE INDEX statements_of_cashier ON statements (player, at) WHERE chain = 0;
