"""Tools that have nothing to do with a guest's booking."""
