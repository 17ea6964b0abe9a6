"""A page's contents, computed from its headings, with the anchors that GitHub gives them."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from markdown_it.token import Token

from sentihop.report.markdown import PARSER, Markdown, escape

CONTENTS = Markdown("<!-- contents -->")  # the line of a page at which the contents go
LONG_SECTION = 4  # a section with this many subsections lists them


class Heading(NamedTuple):
    token: Token  # the one that opens the heading
    text: str
    anchor: str


def headings(tokens: Sequence[Token]) -> Iterator[Heading]:
    """An anchor is in lower case, with hyphens for spaces and no punctuation. Twins get numbers."""
    taken = set[str]()
    for token, inline in pairwise(tokens):
        if token.type == "heading_open":
            text = "".join(child.content for child in inline.children or [])
            anchor = stem = "".join(filter(_is_kept, text.lower().replace(" ", "-")))
            twins = 0
            while anchor in taken:
                anchor = f"{stem}-{(twins := twins + 1)}"
            taken.add(anchor)
            yield Heading(token, text, anchor)


def with_contents(page: str) -> str:
    """List the sections at `CONTENTS`, and the subsections of a long one under its heading."""
    lines = page.split("\n")
    found = list(headings(PARSER.parse(page)))
    for index, heading in enumerate(found):
        if heading.token.tag == "h2" and heading.token.map:
            inside = takewhile(lambda later: later.token.tag > "h2", found[index + 1 :])
            parts = [part for part in inside if part.token.tag == "h3"]
            if len(parts) >= LONG_SECTION:
                lines[heading.token.map[0]] += f"\n\n{_links(parts)}"
    sections = _links(heading for heading in found if heading.token.tag == "h2")
    lines[lines.index(CONTENTS)] = f"**Contents:** {sections}"
    return "\n".join(lines)


def _links(found: Iterable[Heading]) -> str:
    """One paragraph, since a list would push the first table off the first screen."""
    return " ·\n".join(f"[{escape(heading.text)}](#{heading.anchor})" for heading in found)


def _is_kept(character: str) -> bool:
    kind = unicodedata.category(character)
    return character == "-" or kind[0] in "LM" or kind in ("Nd", "Nl", "Pc")
