"""Runs of tokens shaped like a value. They are evidence for the tagger, which has the last word."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from graphs.reader.tokens import Token

# Patterns over kinds, each followed by a space. A word with no kind is quoted.
_N = "(?:small |number )"
_HOUR = f"(?:{_N}(?:number )?|clock |digits |noon )"
_DATE = (
    f"(?:month (?:'the )?(?:{_N}(?!pm |heads )(?:th )?|ordinal )(?:(?:pause )?year )?"
    f"|(?:{_N}th |ordinal )(?:'of )?(?:month |'this 'month )?"
    f"|{_N}(?:'of )?month (?!{_N}(?!pm ))|date )"
)
_GUESTS = (
    f"(?:me |'i (?!want |must |can |cant |not |'have |'am |'will )|{_N}'of us "
    f"|(?:'a |owner |'the |another |'both )*(?:{_N}(?:'of owner )?)?"
    "(?:<\\?> (?=kin ))?(?:kin |kins |heads |set )+(?:'in (?:pause )?'laws? )?"
    "|(?:'both )?owner 'in (?:pause )?'laws? )"
)
_AND = "(?:'and (?:'then )?|'plus |(?:'together |'along )'with |'as 'well 'as )"
_SHAPES = re.compile(
    f"(?<![^ ])(?:(?P<day>(?:ordinal |small th |'last )weekday (?:'in |'of )month "
    f"|(?:'this |'next |'last )?weekday (?:(?:pause )?(?:'the )?{_DATE}"
    f"|(?:'next |'this )span )?|{_DATE}|span 'after near |'next span (?:'on )?weekday |near )"
    f"|(?P<length>(?:'half )?(?:'an |'a |{_N})(?:unit |span )(?!'past |'to )(?:'and 'a 'half )?)"
    f"|(?P<company>(?:(?<!'under )<\\?> (?:pause |{_AND})+){{0,8}}{_GUESTS}"
    f"(?:(?:pause |{_AND})*{_GUESTS}|(?:pause |{_AND})+<\\?> |{_AND}{_N}(?!pm )(?:'more )?)+)"
    f"|(?P<heads>{_N}(?:heads |kins |kin |set |'of us ))"
    f"|(?P<time>(?:(?:'half |'quarter |{_N}unit )(?:'past |'after |'to |'before )?{_HOUR}"
    f"|(?:(?<!weekday )(?<!near )period ){_HOUR}(?!heads |'of )"
    f"|{_HOUR}(?=pm |'in 'the period |'at period )"
    f"|small number |clock |noon )(?:pm )*(?:'in 'the period |'at period )?))"
)


class Chunk(NamedTuple):
    shape: str
    first: int
    stop: int


def chunks(tokens: Sequence[Token]) -> list[Chunk]:
    """Every token's chunk. Outside any, a token is a chunk of its own, shaped as its kind."""
    found = [Chunk(token.kind, n, n + 1) for n, token in enumerate(tokens)]
    kinds = "".join(f"{token.kind} " for token in tokens)
    for match in _SHAPES.finditer(kinds):
        first, size = kinds.count(" ", 0, match.start()), match[0].count(" ")
        shape = str(match.lastgroup).upper()
        found[first : first + size] = [Chunk(shape, first, first + size)] * size
    return found
