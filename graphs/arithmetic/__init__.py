"""Sums and split bills: worked out by tools, never by the model."""

from graphs.arithmetic.reader import grounded, read
from graphs.arithmetic.tools import calculate, split_bill

__all__ = ["calculate", "grounded", "read", "split_bill"]
