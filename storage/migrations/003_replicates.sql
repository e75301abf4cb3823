-- An experiment's finished runs, in batches. Two windows may run one experiment
-- at once, so batches may overlap; where they do, they agree.
CREATE TABLE replicates (
    item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    first   INTEGER NOT NULL, -- how many runs come before the batch
    count   INTEGER NOT NULL,
    body    BLOB NOT NULL,
    PRIMARY KEY (item_id, first, count)
) STRICT;
