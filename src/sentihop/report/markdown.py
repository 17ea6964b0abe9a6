"""Markdown in which every string is plain text unless marked, and a page's list of contents."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sentihop.display.templating import load_template

CONTENTS = "<!-- contents -->"  # the line of a page at which the contents go
LONG_SECTION = 4  # a section with this many subsections lists them
PARSER = MarkdownIt("js-default")  # GitHub's tables, and no raw HTML

# What GitHub would read as markup, maths, an emoji or a link. An underscore inside a word is not.
_MARKUP = re.compile(r"[\\`*\[\]<>|~&$#@]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.")


class Markdown(str):
    """Text that is markup already."""


def escape(value: object) -> Markdown:
    if isinstance(value, Markdown):
        return value
    return Markdown(_MARKUP.sub(r"\\\g<0>", " ".join(str(value).split())))


def bold(value: object) -> Markdown:
    return Markdown(f"**{escape(value)}**")


def code(text: str) -> Markdown:
    return Markdown(f"`{' '.join(text.replace('`', ' ').split())}`")


def table(header: Iterable[object], rows: Iterable[Iterable[object]], texts: int = 1) -> Markdown:
    """The first `texts` columns are set to the left, and the others, of numbers, to the right."""
    lines: list[list[str]] = [[escape(cell) for cell in row] for row in (header, *rows)]
    lines.insert(1, ["---" if column < texts else "--:" for column in range(len(lines[0]))])
    return Markdown("\n".join(f"| {' | '.join(row)} |" for row in lines))


def table_of(
    records: Iterable[Mapping[str, object]], texts: int = 1, notes: Iterable[str] = ()
) -> Markdown:
    """A table with the records' keys as its header, and a list of notes under it.

    A column that is empty throughout is left out. Without records, the text is empty.
    """
    if not (rows := list(records)):
        return Markdown()
    keys = dict.fromkeys(key for row in rows for key in row)
    header = [key for key in keys if any(row.get(key, "") != "" for row in rows)]
    body = table(header, ([row.get(key, "") for key in header] for row in rows), texts)
    return Markdown("\n".join([body, "", *(f"- {escape(note)}" for note in notes)]).strip())


def render(template: str, package: str = "report", /, **values: object) -> str:
    """Fill a template of the package's `templates/`, escaping all that it prints."""
    page = load_template(package, template, finalize=escape, keep_trailing_newline=True)
    return re.sub(r"\n{3,}", "\n\n", page.render(values)).strip() + "\n"


class Heading(NamedTuple):
    token: Token  # the one that opens the heading
    text: str
    anchor: str


def headings(tokens: Sequence[Token]) -> Iterator[Heading]:
    """With GitHub's anchors: lower case, hyphens for spaces, no punctuation, and twins numbered."""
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
