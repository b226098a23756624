-- What keeps the day's sheet and a search quick under years of history.
CREATE INDEX bookings_by_name ON bookings (name, day);
CREATE INDEX bookings_missed ON bookings (guest) WHERE status = 'no_show';
-- The expression is PHONE_KEY in bot/store/visits.py: a query must spell it the same way.
CREATE INDEX bookings_by_phone ON bookings ((substr(
    '000000000' || replace(replace(replace(replace(replace(phone, ' ', ''), '-', ''), '.', ''), '(', ''), ')', ''),
    length(replace(replace(replace(replace(replace(phone, ' ', ''), '-', ''), '.', ''), '(', ''), ')', '')) + 1
)), status);
