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
