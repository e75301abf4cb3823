-- An item keeps its identity in every backup and import, where its ID and name may change.
ALTER TABLE items ADD COLUMN identity TEXT NOT NULL DEFAULT '';

-- When it was moved to the trash, as RFC 3339 in UTC. NULL unless it is there.
ALTER TABLE items ADD COLUMN trashed TEXT;

-- An older item's identity is its date and the checksum that ends its gzipped
-- document, so the same item in an older backup gets the same one.
UPDATE items SET identity = created || ' ' || coalesce((SELECT hex(substr(body, -8)) FROM documents WHERE item_id = id), '');

CREATE INDEX items_by_identity ON items (identity);
