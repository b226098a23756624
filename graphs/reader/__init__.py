"""The quick reader: a guest's message to requests, with no language model. See docs/reader.md."""

from graphs.reader.context import ReaderContext, Reading
from graphs.reader.notes import needs
from graphs.reader.pairs import MORE
from graphs.reader.reading import read

__all__ = ["MORE", "ReaderContext", "Reading", "needs", "read"]
