"""Markdown in which every string is plain text, unless it is marked as `Markdown`."""

import re
from collections.abc import Iterable, Mapping

from markdown_it import MarkdownIt

from sentihop.display.templating import load_template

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
