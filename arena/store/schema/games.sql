-- The file of /play's games, which lies beside the store and is no part of it.
CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY,
    player TEXT NOT NULL,
    -- The deals follow from it, so it never leaves the server.
    key TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    rules TEXT NOT NULL,
    contract TEXT NOT NULL,
    opponent TEXT NOT NULL,
    moves TEXT NOT NULL DEFAULT '[]',
    stage TEXT NOT NULL DEFAULT 'new' CHECK (stage IN ('new', 'begun', 'over')),
    hands INTEGER NOT NULL DEFAULT 0,
    total INTEGER NOT NULL DEFAULT 0,
    advice TEXT NOT NULL DEFAULT 'null',
    used REAL NOT NULL
);
CREATE INDEX IF NOT EXISTS games_by_player ON games (player);
CREATE INDEX IF NOT EXISTS games_by_use ON games (used, stage);
