"""Rebuilds the quick reader's trained files: python -m graphs.reader.training DATA_FOLDER."""
