"""Finding a table's header, and which of its columns hold the text, aspect, label and offsets."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import median

from sentihop.core.errors import SentihopError
from sentihop.formats.input_file import InputFile
from sentihop.formats.options import ReadOptions, spelled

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
    "opinion": ("opinion", "opinionterm", "opinionwords", "opiniontext", "opinionphrase"),
    "category": ("aspectcategory", "category"),
}


def header_score(cells: Iterable[object], options: ReadOptions) -> int:
    """How many roles the cells name. Without a text column they are no header, and score 0."""
    found = _candidates([str(cell) for cell in cells if cell is not None], options)
    return sum(map(bool, found.values())) if found["text"] else 0


def find_header(rows: Sequence[Sequence[object]], options: ReadOptions) -> tuple[int, int]:
    """The score and index of the likeliest header; failing one, of the first fullest row."""
    if not rows:
        return 0, 0
    scores = [header_score(cells, options) for cells in rows]
    sizes = [sum(cell not in (None, "") for cell in cells) for cells in rows]
    # A title that reads `Reviews` is narrower than the table under it.
    width = median([size for size in sizes if size] or [0])
    best = max(range(len(rows)), key=lambda i: (scores[i], sizes[i] >= min(2, width)))
    # Under a row that is just as full, one cell that reads `review` is data, not a header.
    is_data = scores[best] == 1 and not options.text and 1 < sizes[best] <= max([0, *sizes[:best]])
    return (0, sizes.index(max(sizes))) if is_data or not scores[best] else (scores[best], best)


def without_header(
    rows: Sequence[Sequence[object]], width: int, options: ReadOptions
) -> tuple[list[str], ReadOptions]:
    """Numbered columns. Unless they are named, the longest has the text, and a second the label."""
    columns = column_names([None] * width)
    sizes = [sum(len(str(row[i] or "")) for row in rows if i < len(row)) for i in range(width)]
    text = options.text or columns[sizes.index(max(sizes))]
    others = [name for name in columns if key_of(name) != key_of(text)]
    is_pair = width == 2 and options.label is None and not options.aspect
    label = others[0] if is_pair else options.label
    return columns, options.model_copy(update={"text": text, "label": label})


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
    """Map each role that the table has to its column. A doubt is an error, never a guess."""
    found = _candidates(columns, options)
    if not found["aspect"] and not (options.start or options.end):
        found["start"] = found["end"] = []  # `from` and `to` alone may as well be dates or people
    for role, names in found.items():
        wanted = getattr(options, role)
        if len(names) > 1:
            raise source.error(
                f"the {role} could be in any of the columns {_listed(names)}. "
                f"Rename one, or choose with {spelled(role)}.",
                line,
            )
        if not names and (wanted or role == "text"):
            raise source.error(
                f"no column is named {_listed([wanted] if wanted else USUAL_NAMES[role][:3], 'or')}"
                f". The columns are {_listed(columns)}. Name the {role} column with "
                f"{spelled(role)}. If the header is missing, add a header row or pass "
                f"{spelled('no_header')}.",
                line,
            )
    if not found["aspect"] and bool(found["start"]) != bool(found["end"]):
        missing = "end" if found["start"] else "start"
        raise source.error(f"offsets need a second column. Name it with {spelled(missing)}.", line)
    roles = {role: names[0] for role, names in found.items() if names}
    spare = {key_of(column): column for column in columns if column not in roles.values()}
    for role in ("ordinal", "opinion", "category") if "aspect" in roles else ():
        if names := [spare[key] for key in FURTHER_NAMES[role] if key in spare]:
            roles[role] = names[0]
    return roles


def column_named(name: str, columns: Sequence[str], option: str) -> str:
    """The column that a user means, who may have typed it in another case."""
    found = [name] if name in columns else [c for c in columns if key_of(c) == key_of(name)]
    if len(found) != 1:
        raise SentihopError(
            f"{option} is {name!r}, but the columns that it can name are {_listed(columns)}."
        )
    return found[0]


def _candidates(columns: Sequence[str], options: ReadOptions) -> dict[str, list[str]]:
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


def _listed(names: Sequence[str], last: str = "and") -> str:
    shown = [repr(name if len(name) <= 40 else name[:37] + "...") for name in names[:20]]
    if len(names) > 20:
        shown.append(f"{len(names) - 20} more")
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if shown[1:] else "".join(shown) or "none"
