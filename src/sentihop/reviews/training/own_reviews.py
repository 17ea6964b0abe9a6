"""A dataset's opinions under the pipeline's splits, as `general` reads and names them."""

from collections import Counter
from typing import Any, NamedTuple

from sentihop.core import paths
from sentihop.core.errors import SentihopError
from sentihop.core.files import read_json, read_table
from sentihop.core.records import SPLITS, Opinion
from sentihop.formats.terms import NULL_TARGET
from sentihop.reviews.model.plain_writing import plainly
from sentihop.reviews.training.adapt_labels import meanings
from sentihop.reviews.training.paths import PARAMS
from sentihop.scoring.label_map import LabelMap
from sentihop.scoring.opinions import reviews_of
from sentihop.text.same_text import text_key

HELD_OUT = "the same text is in a held-out split"
UNSURE = "no opinion is marked in it, and rows of its file were skipped"


class OwnReviews(NamedTuple):
    splits: dict[str, dict[str, list[Opinion]]]
    left_out: Counter[str]  # of texts, by reason
    renamed: dict[str, str]  # the labels that `general` knows by another name
    are_corrections: bool = False  # the test labels are from a file that `analyze --unsure` began


def own_reviews(dataset: str, label_map: LabelMap) -> OwnReviews:
    rows = read_table(paths.table(paths.PARSED, dataset, "opinions")).to_pylist()
    rows = [row for row in rows if row["split"] in SPLITS and not row["whole_text"]]
    how = f"under adapt.labels in {PARAMS}, as in {dataset}: {{1: negative, 2: positive}}"
    meant = meanings((row["label"] for row in rows), label_map, dataset, how)
    texts = read_table(paths.table(paths.SPLIT, dataset, "sentences")).to_pylist()
    given = _given_splits(dataset)
    notes = read_json(paths.notes(paths.PARSED, dataset))
    skipped, corrections = notes["skipped"], notes["corrections"]

    renamed = {old: new for old, new in meant.items() if old != new}
    own = OwnReviews(
        {}, Counter(), renamed, ("test" if "test" in given else "train") in corrections
    )
    taken = set[str]()
    for split in reversed(SPLITS):
        file = split if split in given else "train"
        marked = reviews_of(_renamed(row, meant) for row in rows if row["split"] == file)
        kept = own.splits[split] = {}
        for text in dict.fromkeys(row["text"] for row in texts if row["split"] == split):
            plain, opinions = written_plainly(text, marked.get(text, []))
            if text_key(plain) in taken:
                own.left_out[HELD_OUT] += 1
            elif not opinions and set(skipped.get(file, ())) - {NULL_TARGET}:
                own.left_out[UNSURE] += 1  # It may be one that is not labelled yet.
            else:
                kept[plain] = list(dict.fromkeys([*kept.get(plain, []), *opinions]))
        taken.update(map(text_key, kept))
        if split != "validation" and not any(kept.values()):
            raise SentihopError(
                f"{dataset} has no {split} review of its own with an opinion. Add labelled "
                "reviews, and see that the test file does not repeat the training file."
            )
    return own


def written_plainly(text: str, opinions: list[Opinion]) -> tuple[str, list[Opinion]]:
    """The text as prediction rewrites it, with its opinions on the same words."""
    written = plainly(text)

    def moved(start: int | None, end: int | None) -> tuple[int | None, int | None]:
        return (None, None) if start is None or end is None else written.as_read(start, end)

    return written.text, [
        Opinion(written.text, *moved(*o[1:3]), o.label, *moved(*o[4:6])) for o in opinions
    ]


def _given_splits(dataset: str) -> set[str]:
    """Those that have a file. The others are drawn from the training file."""
    return set(read_table(paths.table(paths.PARSED, dataset, "sentences"))["split"].to_pylist())


def _renamed(row: dict[str, Any], meant: dict[str, str]) -> dict[str, Any]:
    return row | {"label": meant[row["label"]]}
