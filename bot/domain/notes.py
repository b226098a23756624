"""Notes on a booking. They are added to, so that a need is never overwritten."""

import re

MAX_NOTES = 4000  # characters, of each kind on one booking
LEAD_IN = re.compile(r"(?i)^((and|also|oh|btw|but)\b[ ,]+)+")


def with_note(notes: str, note: str) -> str:
    """Only a whole note is a repeat: "nut allergy" is not covered by "peanut allergy"."""
    note = LEAD_IN.sub("", note.strip())
    known = set(notes.casefold().split("; "))
    new = [part for part in note.split("; ") if part.casefold() not in known]
    return "; ".join(filter(None, [notes, *new]))


def outgrows(notes: str, before: str) -> bool:
    """Notes that came in above the limit, by import, may stay as long as they are."""
    return len(notes) > max(MAX_NOTES, len(before))
