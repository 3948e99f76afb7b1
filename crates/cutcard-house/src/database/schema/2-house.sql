-- Set when the house starts with no other node running, until the table has recorded that: 1, or 2
-- in a file made by `cutcard backup`.
ALTER TABLE tables ADD COLUMN restart BIGINT NOT NULL DEFAULT 0;

-- The ids of the orders in the house's own chain, by which a repeat is known, and their records.
-- `player` is whose money an order moved, or 0.
CREATE TABLE orders (
    kind TEXT NOT NULL,
    player BIGINT NOT NULL,
    id TEXT NOT NULL,
    seq BIGINT NOT NULL,
    PRIMARY KEY (kind, player, id)
) WITHOUT ROWID;

-- A player joins at the very time of their record, which their grant has.
UPDATE players SET joined = first.at FROM statements AS first
WHERE first.player = players.id AND first.chain = 0 AND first.seq = players.id;
