-- Each half-hour's takings are kept in two quarters, 0 and 1, so that a day starts on time in
-- every zone. Rounds that were recorded in format 1 are all in quarter 0.
CREATE TABLE quartered (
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
    exposure BIGINT NOT NULL,
    quarter BIGINT NOT NULL,
    PRIMARY KEY (slot, player, table_id, rules, bet, quarter)
) WITHOUT ROWID;
INSERT INTO quartered SELECT *, 0 FROM takings;
DROP TABLE takings;
ALTER TABLE quartered RENAME TO takings;
CREATE INDEX takings_of_tables ON takings (slot) WHERE player = 0;
