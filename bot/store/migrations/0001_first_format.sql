-- Runs on SQLite and PostgreSQL. Moments are ISO 8601 text in UTC; lists are JSON text.
-- SERIAL_KEY stands for each database's own spelling of a key that counts up.

CREATE TABLE bookings (
    code TEXT PRIMARY KEY,
    guest TEXT NOT NULL,
    name TEXT NOT NULL,
    phone TEXT NOT NULL,
    notes TEXT NOT NULL,
    day TEXT NOT NULL,
    starts TEXT NOT NULL,
    ends TEXT NOT NULL,
    party INTEGER NOT NULL CHECK (party > 0),
    area TEXT NOT NULL,
    tables TEXT NOT NULL,
    pinned INTEGER NOT NULL,
    status TEXT NOT NULL,
    source TEXT NOT NULL,
    made_at TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    remind_at TEXT,
    reconfirmed INTEGER NOT NULL,
    cancelled_late INTEGER NOT NULL
);
CREATE INDEX bookings_by_day ON bookings (day, starts);
CREATE INDEX bookings_by_guest ON bookings (guest, ends);
CREATE INDEX bookings_to_remind ON bookings (remind_at) WHERE remind_at IS NOT NULL;
-- What keeps the day's sheet and a search quick under years of history.
CREATE INDEX bookings_by_name ON bookings (name, day);
CREATE INDEX bookings_missed ON bookings (guest) WHERE status = 'no_show';
-- The expression is PHONE_KEY in bot/store/visits.py: a query must spell it the same way.
CREATE INDEX bookings_by_phone ON bookings ((substr(
    '000000000' || replace(replace(replace(replace(replace(phone, ' ', ''), '-', ''), '.', ''), '(', ''), ')', ''),
    length(replace(replace(replace(replace(replace(phone, ' ', ''), '-', ''), '.', ''), '(', ''), ')', '')) + 1
)), status);

CREATE TABLE events (
    seq SERIAL_KEY,
    code TEXT NOT NULL REFERENCES bookings (code),
    at TEXT NOT NULL,
    actor TEXT NOT NULL,
    actor_name TEXT NOT NULL,
    action TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX events_by_code ON events (code);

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

CREATE TABLE holds (
    id TEXT PRIMARY KEY,
    guest TEXT NOT NULL,
    day TEXT NOT NULL,
    starts TEXT NOT NULL,
    ends TEXT NOT NULL,
    party INTEGER NOT NULL,
    area TEXT NOT NULL,
    tables TEXT NOT NULL,
    replaces TEXT NOT NULL,
    held_until TEXT NOT NULL
);

CREATE TABLE closures (
    day TEXT NOT NULL,
    kind TEXT NOT NULL,
    shift TEXT NOT NULL,
    "table" TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (day, kind, shift, "table")
);

CREATE TABLE waitlist (
    seq SERIAL_KEY,
    id TEXT NOT NULL UNIQUE,
    guest TEXT NOT NULL,
    name TEXT NOT NULL,
    phone TEXT NOT NULL,
    notes TEXT NOT NULL,
    day TEXT NOT NULL,
    starts TEXT NOT NULL,
    party INTEGER NOT NULL,
    area TEXT NOT NULL,
    code TEXT NOT NULL,
    earlier INTEGER NOT NULL,
    later INTEGER NOT NULL,
    offered TEXT,
    offer_until TEXT
);

CREATE TABLE large_parties (
    id TEXT PRIMARY KEY,
    guest TEXT NOT NULL,
    name TEXT NOT NULL,
    phone TEXT NOT NULL,
    notes TEXT NOT NULL,
    day TEXT NOT NULL,
    starts TEXT NOT NULL,
    party INTEGER NOT NULL,
    area TEXT NOT NULL,
    code TEXT NOT NULL
);

-- Demand that found the room full. It names nobody.
CREATE TABLE turnaways (
    id TEXT PRIMARY KEY,
    day TEXT NOT NULL,
    party INTEGER NOT NULL
);
CREATE INDEX turnaways_by_day ON turnaways (day);

CREATE TABLE calls (
    id TEXT PRIMARY KEY,
    guest TEXT NOT NULL,
    name TEXT NOT NULL,
    at TEXT NOT NULL
);

CREATE TABLE talks (
    guest TEXT PRIMARY KEY,
    talk TEXT NOT NULL,
    seen_at TEXT NOT NULL
);

-- Whose conversation each LangGraph thread is, so that it can expire or be erased.
CREATE TABLE threads (
    id TEXT PRIMARY KEY,
    guest TEXT NOT NULL,
    staff INTEGER NOT NULL,
    seen_at TEXT NOT NULL
);

-- A handled message keeps only its key, by which a repeat is recognised.
-- A station is one of several terminals; it is empty where any process may do the work.
CREATE TABLE inbox (
    seq SERIAL_KEY,
    key TEXT NOT NULL UNIQUE,
    platform TEXT NOT NULL,
    station TEXT NOT NULL DEFAULT '',
    lane TEXT,
    message TEXT,
    received_at TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX inbox_waiting ON inbox (lane, seq) WHERE lane IS NOT NULL;

-- A sent parcel is deleted, but for the terminal's buttons, which are pressed by label.
CREATE TABLE outbox (
    seq SERIAL_KEY,
    platform TEXT NOT NULL,
    station TEXT NOT NULL DEFAULT '',
    lane TEXT NOT NULL,
    about TEXT NOT NULL,
    topic TEXT NOT NULL,
    parcel TEXT NOT NULL,
    buttons TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'waiting',
    posted_at TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX outbox_by_state ON outbox (state, lane, seq);

-- Small facts that outlive a restart: the chosen model, the last briefing.
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
