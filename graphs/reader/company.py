"""Guests who are listed by name: "me, @Ben and @Cat". Part of such a list would seat too few."""

import re
from dataclasses import replace

from bot import parsing
from bot.parsing.spelling import MENTION
from graphs.reader.kinds import FIGURES
from graphs.reader.tagger import Span, Tagged
from graphs.reader.tokens import UNKNOWN, Token

# A letter for each token: S the speaker, I "I", M a mention, N a name, K kin, D a word before kin,
# & "and", a comma, F a word that leads up to a party, V a day or a time, and . any other.
_LETTERS = {"me": "S", "'i": "I", "kin": "K", "kins": "K", "stop": "F", "book": "F"}
_LETTERS |= dict.fromkeys(["owner", "'a", "'an", "'the", "small"], "D")
_LETTERS |= dict.fromkeys(["'and", "'plus", "'with"], "&")
_LETTERS |= dict.fromkeys(["'for", "'just", "'only", "'its", "'is", "'be"], "F")
_GUEST = "(?:M|N+|D+KN?)"
_LIST = re.compile(
    rf"(?:S(?:(?:,?&|,|(?=M)){_GUEST})+|(?:^|(?<=[F,V]))(?:{_GUEST}(?:,|(?=M)))*{_GUEST},?&[SI])"
    rf"(?:(?:,?&|,(?=M)){_GUEST})*"
)
_GOES_ON = re.compile(r"(?:,[^,&VF]{1,2})*,?&[^VI]")
_AMONG_THEM = re.compile(rf" (?:with|including) {MENTION.pattern}.*", re.I)  # "4 with @Ben" is 4


def listed(message: Tagged) -> tuple[Tagged, str]:
    """The party that a list of names amounts to, and the message with that list tagged."""
    letters = _letters(message)
    found = next((f for f in _LIST.finditer(letters) if _is_company(f)), None)
    if not found:
        return message, ""
    span, tags = Span("party", *found.span()), list(message.tags)
    outside = [n for n, tag in enumerate(tags) if tag == "party" and letters[n] in "DV."]
    tokens = message.tokens
    counted = any(tokens[n].kind in FIGURES for n in outside if not span.first <= n < span.stop)
    tags[span.first : span.stop] = ["O" if counted else "party"] * len(found[0])
    if counted:  # "a table for 4: me, @Ben and @Cat"
        return replace(message, tags=tags), ""
    size = parsing.party(_restated(message, found))
    partial = _GOES_ON.match(letters, span.stop) or "M" in letters[span.stop :]
    party = _and_others(message.quote(span)) if partial or not size else str(size)
    return replace(message, tags=tags), party


def doubted(message: Tagged, party: str) -> str:
    """A party that may be only some of those named is left without a value, to be asked for."""
    spans, letters = message.spans("party"), _letters(message)
    if not (party and spans):
        return party
    last = spans[-1]
    said = letters[last.first : last.stop]
    if any(token.kind in FIGURES for token in message.tokens[last.first : last.stop]):
        party = _AMONG_THEM.sub("", party)
        return _and_others(party) if MENTION.search(party) else party
    if message.tokens[last.first].kind == "'and":  # the end of a list whose start was missed
        return _and_others(party)
    goes_on = _GOES_ON.match(letters, last.stop - said.endswith(","))
    lone = said.strip("F&,") == "S" and ("&" in said or goes_on)
    return _and_others(party) if lone or "M" in letters else party


def _and_others(party: str) -> str:
    return f"{party} and others"


def _is_company(found: re.Match[str]) -> bool:
    """Capitals alone are weak evidence: "it's me, Sam" and "Sam and I will call" list nobody."""
    said, before = found[0], found.string[: found.start()]
    several = "&" in said or said.count(",") > 1
    return "M" in said or ("N" in said and several and ("S" in said or not before))


def _restated(message: Tagged, found: re.Match[str]) -> str:
    """The list as the grammar can count it: "Will" and "May" are also words."""
    words = []
    for part in re.finditer(r"KN|N+|.", found[0]):
        text = message.tokens[found.start() + part.start()].text
        words.append("a friend" if part[0][0] == "N" else text)
    return " ".join(words)


def _letters(message: Tagged) -> str:
    shouted = message.text.isupper() or message.text.istitle()
    pairs = zip(message.tokens, message.tags, strict=True)
    return "".join(_letter(token, tag, shouted) for token, tag in pairs)


def _letter(token: Token, tag: str, shouted: bool) -> str:
    if token.is_mention:
        return "M"
    if tag in ("day", "time") and token.kind != "month":
        return "V"
    if token.word == ",":
        return ","
    if token.kind in _LETTERS:
        return _LETTERS[token.kind]
    wordlike = token.kind == "month" or (token.kind[0] == "'" and token.start > 0)
    named = token.kind in (UNKNOWN, "title") or (wordlike and not shouted)
    return "N" if named and token.text.istitle() and "'" not in token.text[1:2] else "."
