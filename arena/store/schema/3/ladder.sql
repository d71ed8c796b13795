-- A ladder's matches and logs are those of a run with an id below 0, which never finishes. There
-- is one for each set of rules that the league has had.

-- A set's result, which outlives its matches. Its id is its number in the run.
CREATE TABLE ladder_sets (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs,
    played REAL NOT NULL,
    kind TEXT NOT NULL,          -- 'rated', 'challenge', or 'void' if a bot did not start
    bytes INTEGER NOT NULL,      -- of its matches and logs; 0 once they are pruned
    version_0 INTEGER NOT NULL,  -- the versions at its table, in order
    version_1 INTEGER NOT NULL,
    version_2 INTEGER NOT NULL,
    version_3 INTEGER NOT NULL,
    mean_0 REAL NOT NULL,        -- and the points a match of each
    mean_1 REAL NOT NULL,
    mean_2 REAL NOT NULL,
    mean_3 REAL NOT NULL
);
CREATE INDEX ladder_sets_kept ON ladder_sets (id, bytes) WHERE bytes > 0;

-- Derived from those results. See `Rating` in ladder_ratings.py.
CREATE TABLE ladder_ratings (
    run INTEGER NOT NULL REFERENCES runs,
    version INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
    listed INTEGER NOT NULL,
    sets INTEGER NOT NULL,
    fitted INTEGER NOT NULL,
    strength REAL,
    mean REAL,
    margin REAL,
    best INTEGER,
    worst INTEGER,
    earlier INTEGER,
    verdict INTEGER,
    PRIMARY KEY (run, version)
) WITHOUT ROWID;

CREATE TABLE ladder_bots (
    version INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
    snapshot TEXT NOT NULL DEFAULT '',    -- so that it is unpacked only once
    script TEXT NOT NULL DEFAULT '',
    failures INTEGER NOT NULL DEFAULT 0,  -- in a row, to build or to start
    problem TEXT,                -- JSON: a message
    retry_at REAL
);

-- The number of the set by which a team will have had no more than its share.
CREATE TABLE ladder_turns (
    team INTEGER PRIMARY KEY REFERENCES teams ON DELETE CASCADE,
    even_at INTEGER NOT NULL
);

CREATE TABLE ladder_challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    team INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    opponents TEXT NOT NULL,     -- JSON: one to three teams or baselines
    asked REAL NOT NULL,
    state TEXT NOT NULL DEFAULT 'waiting'  -- then 'played' or 'dropped'
);
CREATE INDEX ladder_challenges_by_team ON ladder_challenges (team, asked);
CREATE INDEX ladder_challenges_waiting ON ladder_challenges (id) WHERE state = 'waiting';

-- Has its one row while a fault of the server holds the ladder up.
CREATE TABLE ladder_trouble (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    problem TEXT NOT NULL,       -- JSON: a message
    retry_at REAL NOT NULL
);
