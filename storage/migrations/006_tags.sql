-- The user's own labels for an item, with ", " between them.
ALTER TABLE items ADD COLUMN tags TEXT NOT NULL DEFAULT '';

ALTER TABLE items ADD COLUMN starred INTEGER NOT NULL DEFAULT 0;
