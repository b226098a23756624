"""The real encoder, loaded once in each process. The first import of all downloads it."""

from graphs.reader.download import load_encoder

ENCODER = load_encoder()
