-- Each check of an answer. Progress is worked out from these.
CREATE TABLE attempts (
    id       INTEGER PRIMARY KEY,
    exercise TEXT NOT NULL,    -- the name of the Python function
    level    INTEGER NOT NULL, -- from 0; -1 for a check of the learner's own code
    correct  INTEGER NOT NULL,
    revealed INTEGER NOT NULL, -- the steps had been shown
    created  TEXT NOT NULL     -- RFC 3339, in UTC
) STRICT;
