-- The bots whose places have been shown, of a hidden night that is revealed place by place.
-- Names and not a count, so that a strike in between can uncover nobody.
CREATE TABLE revealed (
    run INTEGER NOT NULL REFERENCES runs,
    bot TEXT NOT NULL,
    PRIMARY KEY (run, bot)
) WITHOUT ROWID;

-- However a night is hidden or shown as a whole, its reveal starts over.
CREATE TRIGGER reveal_starts_over AFTER UPDATE OF hidden ON nights WHEN old.hidden != new.hidden
BEGIN
    DELETE FROM revealed WHERE run IN (SELECT id FROM runs WHERE source = 'night:' || new.id);
END;
