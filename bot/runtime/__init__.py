"""The machinery that carries a message: intake, inbox, worker, outbox, connections, timers."""
