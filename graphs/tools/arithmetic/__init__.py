"""Sums and split bills: worked out by tools, never by the model."""

from graphs.tools.arithmetic.finding import grounded, read
from graphs.tools.arithmetic.tools import calculate, split_bill

__all__ = ["calculate", "grounded", "read", "split_bill"]
