"""What the agent can call: reservations, sums, outings, figures and the owner's own tools."""
