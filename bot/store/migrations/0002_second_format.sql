-- Nobody but staff could have written the notes of a booking with no chat account.
ALTER TABLE bookings ADD COLUMN staff_notes TEXT NOT NULL DEFAULT '';
UPDATE bookings SET staff_notes = notes, notes = '' WHERE guest = '' AND notes <> '';

ALTER TABLE bookings ADD COLUMN seated_at TEXT;
UPDATE bookings SET seated_at = (
    SELECT CASE action WHEN 'seated' THEN at END FROM events
    WHERE events.code = bookings.code
        AND (action = 'seated' OR action = 'undone' AND detail = 'seated')
    ORDER BY seq DESC LIMIT 1
) WHERE status IN ('seated', 'finished') AND code IN (SELECT code FROM events WHERE action = 'seated');
CREATE INDEX bookings_seated ON bookings (seated_at) WHERE status = 'seated';

ALTER TABLE holds ADD COLUMN wanted INTEGER NOT NULL DEFAULT 1;

-- A request that is already open is chased at once.
ALTER TABLE large_parties RENAME TO staff_requests;
ALTER TABLE staff_requests ADD COLUMN reason TEXT NOT NULL DEFAULT 'size';
ALTER TABLE staff_requests ADD COLUMN remind_at TEXT NOT NULL DEFAULT '1970-01-01T00:00:00+00:00';
ALTER TABLE staff_requests ADD COLUMN warn_at TEXT DEFAULT '1970-01-01T00:00:00+00:00';

ALTER TABLE calls ADD COLUMN notices TEXT NOT NULL DEFAULT '[]';
ALTER TABLE calls ADD COLUMN said TEXT NOT NULL DEFAULT '';
ALTER TABLE calls ADD COLUMN unsent TEXT NOT NULL DEFAULT '';
ALTER TABLE calls ADD COLUMN send_at TEXT;
ALTER TABLE calls ADD COLUMN answered INTEGER NOT NULL DEFAULT 0;
CREATE INDEX calls_by_guest ON calls (guest, at);
CREATE INDEX calls_to_send ON calls (send_at) WHERE send_at IS NOT NULL;

-- How much of the staff feed each guest has lately taken up. The key is a digest, and outlives an
-- erasure by an hour or so. The guest is named only while there is something to catch up on.
CREATE TABLE feed_shares (
    key TEXT PRIMARY KEY,
    since TEXT NOT NULL,
    used INTEGER NOT NULL,
    guest TEXT NOT NULL DEFAULT '',
    catch_up_at TEXT
);

-- The bookings that a notice to staff describes, so that it goes when their guest is erased.
ALTER TABLE outbox ADD COLUMN codes TEXT NOT NULL DEFAULT '[]';

-- Attachments that a terminal saved to disk, and for whom. With no owner, one is due for deletion.
CREATE TABLE saved_files (
    path TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    staff INTEGER NOT NULL,
    saved_at TEXT NOT NULL
);

-- A receipt keeps its row's time and party. For one of the first format they are its booking's,
-- unless that may have moved since: a move is written with an arrow, and erasure blanks the words.
ALTER TABLE imported_rows ADD COLUMN starts TEXT;
ALTER TABLE imported_rows ADD COLUMN party INTEGER;
CREATE INDEX imported_rows_by_code ON imported_rows (code);
UPDATE imported_rows SET (starts, party) = (
    SELECT starts, party FROM bookings WHERE bookings.code = imported_rows.code
) WHERE code NOT IN (
    SELECT code FROM events WHERE action = 'changed' AND (detail = '' OR detail LIKE '%→%')
);

-- What is left of an erased guest's receipts: enough to keep their row out, and nothing to test a
-- name against. With no time or party, it stands for any row of its day.
CREATE TABLE erased_rows (
    day TEXT NOT NULL,
    starts TEXT,
    party INTEGER
);
CREATE INDEX erased_rows_by_day ON erased_rows (day);

-- A row that was imported with no name still has its history, which tells it from an erased one.
CREATE TEMPORARY TABLE erased_codes AS SELECT code FROM bookings
WHERE guest = '' AND name = '' AND phone = '' AND notes = '' AND staff_notes = ''
    AND code NOT IN (SELECT code FROM events WHERE action IN ('imported', 'booked') AND detail <> '');
INSERT INTO erased_rows
SELECT DISTINCT day, starts, party FROM imported_rows WHERE code IN (SELECT code FROM erased_codes);
DELETE FROM imported_rows WHERE code IN (SELECT code FROM erased_codes);
DROP TABLE erased_codes;
-- The file is wiped again, now that those digests are deleted.
DELETE FROM settings WHERE name = 'erasure.wiped';
