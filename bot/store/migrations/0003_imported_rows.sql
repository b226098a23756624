-- The booking that each imported row became, so that it is not loaded again once that has changed.
-- It holds digests only.
CREATE TABLE imported_rows (
    day TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    likeness TEXT NOT NULL,
    cancelled INTEGER NOT NULL,
    code TEXT NOT NULL REFERENCES bookings (code),
    PRIMARY KEY (day, fingerprint, code)
);
