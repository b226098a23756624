"""What staff do during a service."""
