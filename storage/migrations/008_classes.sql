-- A class is kept in parts, so that a mark or a graded student writes one small row.
CREATE TABLE class_parts (
    item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    kind    TEXT NOT NULL,
    key     TEXT NOT NULL, -- which student or decision it is of; empty if a class has only one of the kind
    person  TEXT NOT NULL, -- the student's name, if this part holds one
    body    BLOB NOT NULL,
    PRIMARY KEY (item_id, kind, key)
) STRICT;

-- The names in a class's parts, a line each, so that a search reads only this table.
ALTER TABLE items ADD COLUMN people TEXT NOT NULL DEFAULT '';
