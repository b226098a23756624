"""The quick reader: a guest's message to requests, with no language model. See docs/reader.md."""

from graphs.reader.context import ReaderContext, Reading
from graphs.reader.reading import needs, read
from graphs.reader.several import MORE, is_parted

__all__ = ["MORE", "ReaderContext", "Reading", "is_parted", "needs", "read"]
