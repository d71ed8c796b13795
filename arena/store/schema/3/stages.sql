-- A run's schedule seats the bots of a later stage by their places at the cut before it.
CREATE TABLE stages (
    run INTEGER NOT NULL REFERENCES runs,
    number INTEGER NOT NULL,
    sets INTEGER NOT NULL,
    went_on TEXT NOT NULL DEFAULT '[]',  -- JSON: those that came through its cut, best first
    PRIMARY KEY (run, number)
) WITHOUT ROWID;
