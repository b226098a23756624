"""Reading the owner's documents, Markdown or plain text, into passages of plain text."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from bot.domain.passages import Document, Passage
from bot.errors import SetupError

MOST_BYTES = 200_000  # every passage is embedded at each start
LONGEST_PASSAGE = 500  # characters: about as much as the encoder reads
LONGEST_HEADING = 100

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_HIDDEN = re.compile(r"(?is)<!--.*?(?:-->|\Z)|<(del|s|strike)(?:\s[^<>]*)?>.*?(?:</\1\s*>|\Z)")


def read_document(folder: Path, file: str) -> Document:
    blocks = Node(_MARKDOWN.parse(_without_hidden(_contents(folder / file)))).children
    pieces = [(heading, piece) for heading, text in _entries(blocks) for piece in _cut(text)]
    if not pieces:
        raise SetupError(f"venue.documents: {folder / file} has no text to answer from.")
    passages = (Passage(f"{file}#{n}", *piece) for n, piece in enumerate(pieces, 1))
    return Document(file, tuple(passages))


def _contents(path: Path) -> str:
    where = f"venue.documents: {path}"
    try:
        if path.stat().st_size > MOST_BYTES:
            raise SetupError(f"{where} is over {MOST_BYTES // 1000} kB. Shorten it, or split it.")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise SetupError(f"{where}: {error.strerror}. Paths start beside the config.") from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:  # UTF-16 with no byte order mark decodes without an error
        raise SetupError(f"{where} is not UTF-8 text. Save it as Markdown or plain text, in UTF-8.")
    return text.replace("\xa0", " ")  # Markdown takes no other space after a "#" or a "-"


def _without_hidden(text: str) -> str:
    """Comments and deletions go before parsing, since they may span several blocks."""
    marked = re.sub(r"(?m)^[ \t]*\0[\0 \t]*$\n?", "", _HIDDEN.sub("\0", text))
    return marked.replace("\0", "<i></i>")  # an emptied "- " would underline the line above it


def _title(blocks: list[Node]) -> Node | None:
    """The first heading, if it is the only one of the top level."""
    headings = [block for block in blocks if block.type == "heading"]
    tops = [heading for heading in headings if heading.tag == "h1"]
    return tops[0] if tops and tops == headings[:1] else None


def _entries(blocks: list[Node]) -> Iterator[tuple[str, str]]:
    """Each paragraph, list item and table row, with the headings that it stands under."""
    title, heading, lead_in = _title(blocks), "", ""
    path: dict[str, str] = {}  # by tag, "h1" to "h6"
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        text = _plain(block).strip()
        if block.type == "heading" and len(text) <= LONGEST_HEADING:
            path = {tag: name for tag, name in path.items() if tag < block.tag}
            heading = ": ".join(filter(None, [*path.values(), text]))
            if block is not title:
                path[block.tag] = text
        elif following and _leads_in(text, following):
            lead_in = text.removesuffix(":")
        else:
            above = " ".join(": ".join(filter(None, [heading, lead_in])).split())
            yield from ((above, entry) for entry in _parts(block))
            lead_in = ""


def _leads_in(text: str, following: Node) -> bool:
    """As "We do not accept:" does, without which the items below would say the opposite."""
    short = len(text) <= LONGEST_HEADING and "\n" not in text
    return short and text.endswith((":", "?")) and following.type != "heading"


def _parts(block: Node) -> list[str]:
    if block.type.endswith("_list"):
        return [_plain(item) for item in block.children]
    if block.type != "table":
        return [_plain(block)]
    names, *rows = (
        [_plain(cell).strip() for cell in row.children]
        for part in block.children
        for row in part.children
    )
    return [
        ", ".join(
            f"{name}: {cell}" if name else cell
            for name, cell in zip(names, row, strict=True)
            if cell
        )
        for row in rows
    ]


def _plain(node: Node) -> str:
    """What a reader of the rendered page would take to be so: no comments, nothing struck out."""
    if node.type in ("s", "image"):
        return ""
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    if node.type.startswith("html"):
        return re.sub(r"</?[a-z][^<>@]*>", " ", node.content)
    text = ("\n" if node.block and node.type != "inline" else "").join(map(_plain, node.children))
    if node.type == "link" and (address := str(node.attrs["href"])) and not address.endswith(text):
        return f"{text} ({address})"
    return text if node.children else node.content


def _cut(text: str) -> Iterator[str]:
    """A long block is cut at its lines, unless they are wrapped prose, and then at sentences."""
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    whole = re.sub(r"\n(?=[a-z])", " ", "\n".join(lines))
    for line in whole.splitlines() if len(whole) > LONGEST_PASSAGE else [whole]:
        piece = ""
        for sentence in re.split(r"(?<=[.!?]) ", line):
            if len(piece) + len(sentence) > LONGEST_PASSAGE:
                yield from textwrap.wrap(piece, LONGEST_PASSAGE)
                piece = ""
            piece = f"{piece} {sentence}".lstrip()
        if len(piece) > LONGEST_PASSAGE:
            yield from textwrap.wrap(piece, LONGEST_PASSAGE)
        elif piece:
            yield piece
