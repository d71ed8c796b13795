-- A baseline is a bot of the staff's. It is kept as a team that nobody can be in, so that its
-- uploads are versions like any other, and so that no team can have its name.
ALTER TABLE teams ADD COLUMN baseline TEXT;  -- 'kept' or 'removed'; NULL for a team of students

CREATE TRIGGER nobody_starts_in_a_baseline BEFORE INSERT ON people
WHEN (SELECT baseline FROM teams WHERE id = new.team) IS NOT NULL
BEGIN
    SELECT RAISE(ABORT, 'a baseline has no members');
END;
CREATE TRIGGER nobody_joins_a_baseline BEFORE UPDATE OF team ON people
WHEN (SELECT baseline FROM teams WHERE id = new.team) IS NOT NULL
BEGIN
    SELECT RAISE(ABORT, 'a baseline has no members');
END;

-- The baselines that a night began with, whatever has become of them since.
CREATE TABLE night_baselines (
    night INTEGER NOT NULL REFERENCES nights,
    baseline INTEGER NOT NULL REFERENCES teams,
    version INTEGER NOT NULL,    -- its number
    PRIMARY KEY (night, baseline)
) WITHOUT ROWID;
