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
CREATE INDEX bookings_seated ON bookings (day) WHERE status = 'seated';
