"""Charts and the table plan."""
