-- Each room as its events in the house's chain leave it, as JSON. The other columns find rooms,
-- and count them against the limits.
CREATE TABLE rooms (
    code TEXT NOT NULL PRIMARY KEY,
    opener BIGINT NOT NULL,
    address TEXT NOT NULL,
    opened BIGINT NOT NULL,
    rematch_of TEXT UNIQUE,
    waiting BIGINT NOT NULL,
    room TEXT NOT NULL
);
CREATE INDEX rooms_by_age ON rooms (opened);

-- The code of the room whose table it is. The lobby lists only the others.
ALTER TABLE tables ADD COLUMN room TEXT;
CREATE INDEX tables_of_rooms ON tables (room) WHERE room IS NOT NULL;
