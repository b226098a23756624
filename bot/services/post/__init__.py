"""The path of a message: inbox, worker and outbox."""
