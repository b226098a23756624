"""The quick reader: a guest's message to requests, with no language model. See docs/reader.md."""

from graphs.reader.context import Context, Reading
from graphs.reader.notes import needs
from graphs.reader.pairs import MORE
from graphs.reader.reading import read

__all__ = ["MORE", "Context", "Reading", "needs", "read"]
