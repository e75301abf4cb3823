-- What a list needs. IDs are never reused, so a script's ID cannot come to mean another item.
CREATE TABLE items (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    kind    TEXT NOT NULL,
    name    TEXT NOT NULL,
    created TEXT NOT NULL, -- RFC 3339, in UTC
    summary TEXT NOT NULL,
    details TEXT NOT NULL,
    notes   TEXT NOT NULL DEFAULT ''
) STRICT;

CREATE INDEX items_by_name ON items (kind, name);

-- The bulky part, kept apart so that listing reads none of it.
CREATE TABLE documents (
    item_id   INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    format    INTEGER NOT NULL,
    thumbnail BLOB,
    body      BLOB NOT NULL
) STRICT;

-- How the window was left, and work that has no name yet.
CREATE TABLE state (
    key   TEXT PRIMARY KEY,
    value BLOB NOT NULL
) STRICT;
