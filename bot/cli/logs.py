"""The log, on standard error. It holds no message text, phone number or token."""

import logging

from bot import errors

OURS = "bot", "adapters", "graphs"


class RedactingLog(logging.Formatter):
    """Libraries put payloads and URLs in their lines, and errors quote what they choked on."""

    def format(self, record: logging.LogRecord) -> str:
        safe = logging.makeLogRecord(vars(record) | {"exc_info": None, "exc_text": None})
        if record.name.partition(".")[0] not in OURS:
            safe.msg = f"{record.name} reported a problem at {record.filename}:{record.lineno}"
            safe.args = ()
        error = record.exc_info and record.exc_info[1]
        return super().format(safe) + (f": {errors.trace(error)}" if error else "")


def begin(*, verbose: bool, service: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(
        RedactingLog(("%(asctime)s %(levelname)s " if service else "") + "%(message)s")
    )
    logging.basicConfig(handlers=[handler])
    logging.getLogger("psycopg").setLevel(logging.ERROR)  # we report an outage ourselves, once
    for package in OURS:
        level = logging.DEBUG if verbose else logging.INFO if service else logging.WARNING
        logging.getLogger(package).setLevel(level)
