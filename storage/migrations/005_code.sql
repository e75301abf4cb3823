-- Each version of the code that a learner has written in the window. The newest is the one in the editor.
CREATE TABLE code (
    identity TEXT PRIMARY KEY,
    exercise TEXT NOT NULL, -- the name of the Python function
    saved    INTEGER NOT NULL, -- milliseconds since 1970
    verdict  TEXT NOT NULL, -- pass or fail, or empty if it was not checked
    text     TEXT NOT NULL
) STRICT;

CREATE INDEX code_by_exercise ON code (exercise, saved);
