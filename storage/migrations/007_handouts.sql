-- The handouts that a student has opened. Their code and attempts are saved under "key/function".
CREATE TABLE handouts (
    key   TEXT PRIMARY KEY,
    saved INTEGER NOT NULL, -- milliseconds since 1970
    file  TEXT NOT NULL     -- as the teacher made it
) STRICT;
