"""Rebuilds the quick reader's trained files: python -m benchmarks.training DATA_FOLDER."""
