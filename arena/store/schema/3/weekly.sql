-- Nights that repeat weekly are planned ahead, each a night of its own.
ALTER TABLE nights ADD COLUMN series INTEGER;  -- the id of the first
ALTER TABLE nights ADD COLUMN week INTEGER NOT NULL DEFAULT 0;  -- how many weeks after the first
