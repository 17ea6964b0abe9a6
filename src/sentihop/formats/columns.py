"""The names of a table's columns, and which of them hold text, aspect, label and offsets."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from sentihop.core.errors import SentihopError
from sentihop.corpus.options import ReadOptions, spelled
from sentihop.formats.input_file import InputFile

# Compared without case, spaces or punctuation.
USUAL_NAMES = {
    "text": ("text", "sentence", "review", "reviewtext"),
    "aspect": ("aspect", "term", "aspectterm", "target"),
    "label": ("label", "polarity", "sentiment"),
    "start": ("from", "start"),
    "end": ("to", "end"),
}
# Tried where no column has a usual name. The last three roles count only beside an aspect.
FURTHER_NAMES = {
    "text": (
        *("content", "comment", "body", "feedback", "reviews", "comments", "texts", "sentences"),
        *("reviewbody", "reviewcontent", "commenttext", "feedbacktext", "rawtext", "fulltext"),
        *("customerreview", "customerfeedback", "tweet", "tweettext", "message", "verbatim"),
    ),
    "aspect": ("span", "targetterm", "aspecttext", "opiniontarget"),
    "label": ("labels", "sentimentlabel", "sentimentpolarity"),
    "start": ("begin", "targetfrom", "aspectfrom", "startoffset", "aspectstart", "startchar"),
    "end": ("targetto", "aspectto", "endoffset", "aspectend", "endchar"),
    "ordinal": ("ordinal",),
    "opinion": (
        "opinion",
        "opinionterm",
        "opinionwords",
        "opiniontext",
        "opinionphrase",
        "polarexpression",
    ),
    "category": ("aspectcategory", "category"),
}
LONGEST_NAME = 500  # characters that are looked at, or shown
_SHOWN_NAMES = 60  # names in a message


def columns_of(rows: Iterable[Mapping[str, object]]) -> list[str]:
    return list(dict.fromkeys(name for cells in rows for name in cells))


def column_names(header: Sequence[object]) -> list[str]:
    """The header's cells as distinct names: an empty or repeated one gets its position added."""
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = f"column_{position}" if cell in (None, "") else str(cell)
        while name in names:
            name += f"_{position}"
        names[name] = None
    return list(names)


def assign_roles(
    source: InputFile, columns: Sequence[str], options: ReadOptions, line: int | None = None
) -> dict[str, str]:
    """Map each role that the table has to its column. `options` names the text's."""
    found = named_columns(columns, options)
    if not found["aspect"] and not (options.start or options.end):
        found["start"] = found["end"] = []  # `from` and `to` alone may as well be dates or people
    for role, names in found.items():
        wanted = getattr(options, role)
        if len(names) > 1:
            raise source.error(
                f"the {role} could be in any of the columns {quoted_names(names)}. "
                f"Rename one, or choose with {spelled(role)}.",
                line,
            )
        if wanted and not names:
            raise source.error(no_column(role, [wanted], columns, line), line)
    if not found["aspect"] and bool(found["start"]) != bool(found["end"]):
        missing = "end" if found["start"] else "start"
        raise source.error(f"offsets need a second column. Name it with {spelled(missing)}.", line)
    roles = {role: names[0] for role, names in found.items() if names}
    spare = {key_of(column): column for column in columns if column not in roles.values()}
    for role in ("ordinal", "opinion", "category") if "aspect" in roles else ():
        if names := [spare[key] for key in FURTHER_NAMES[role] if key in spare]:
            roles[role] = names[0]
    return roles


def no_column(
    role: str, wanted: Sequence[str], columns: Sequence[str], header_line: int | None
) -> str:
    no_header = f" If the header is missing, add a header row or pass {spelled('no_header')}."
    return (
        f"no column is named {quoted_names(wanted, 'or')}. The columns are {quoted_names(columns)}."
        f" Name the {role} column with {spelled(role)}.{no_header if header_line else ''}"
    )


def column_named(name: str, columns: Sequence[str], option: str) -> str:
    """The column that a user means, who may type it in another case, or only its path's end."""
    found = [name] if name in columns else [c for c in columns if key_of(c) == key_of(name)]
    found = found or [c for c in columns if c.casefold().endswith("." + name.casefold())]
    if len(found) != 1:
        raise SentihopError(
            f"{option} is {name!r}, but the columns that it can name are {quoted_names(columns)}."
        )
    return found[0]


def named_columns(columns: Sequence[str], options: ReadOptions) -> dict[str, list[str]]:
    """The columns whose names fit each role."""
    keys = [(column, key_of(column)) for column in columns]
    wanted = {role: getattr(options, role) for role in USUAL_NAMES}
    taken = {key_of(name) for name in wanted.values() if name}
    found = {}
    for role, name in wanted.items():
        if name is None:
            usual, further = (
                [column for column, key in keys if key in names[role] and key not in taken]
                for names in (USUAL_NAMES, FURTHER_NAMES)
            )
            found[role] = usual or further
        elif name == "":
            found[role] = []
        else:
            found[role] = (
                [name] if name in columns else [c for c, key in keys if key == key_of(name)]
            )
    return found


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def name_words(name: str) -> list[str]:
    """`im:reviewText.label` has the words im, review, text and label."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def quoted_names(names: Sequence[str], last: str = "and") -> str:
    """The names as a message lists them: in full, so that they can be pasted into an option."""
    shown = [repr(n[:LONGEST_NAME] + "..." * (len(n) > LONGEST_NAME)) for n in names[:_SHOWN_NAMES]]
    if len(names) > _SHOWN_NAMES:
        shown.append(f"{len(names) - _SHOWN_NAMES} more")
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if shown[1:] else "".join(shown) or "none"
