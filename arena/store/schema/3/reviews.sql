-- A team's review of one of its matches.
CREATE TABLE reviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    team INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    run INTEGER NOT NULL REFERENCES runs,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    asked REAL NOT NULL,
    counts INTEGER NOT NULL,     -- towards the team's quota, as one that staff asked for does not
    state TEXT NOT NULL DEFAULT 'waiting',  -- then 'done' or 'failed'
    loss REAL,
    mistakes INTEGER,
    packed BLOB NOT NULL,        -- a copy of the record, since the ladder's own are pruned
    verdicts BLOB,               -- JSON, compressed with zlib
    UNIQUE (team, run, number)
);
CREATE INDEX reviews_waiting ON reviews (id) WHERE state = 'waiting';
CREATE INDEX reviews_by_time ON reviews (team, asked);
