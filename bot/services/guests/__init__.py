"""What a guest says, from a phrase to a booking."""
