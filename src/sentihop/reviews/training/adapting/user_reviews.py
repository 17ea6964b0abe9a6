"""A dataset's opinions under the pipeline's splits, as `general` reads and names them."""

from collections import Counter
from typing import NamedTuple

from sentihop.core import paths
from sentihop.core.errors import SentihopError
from sentihop.core.files import read_json, read_table
from sentihop.core.records import SPLITS, Opinion
from sentihop.formats.terms import NULL_TARGET
from sentihop.reviews.model.plain_writing import plainly
from sentihop.reviews.model.scores import reviews_of
from sentihop.reviews.training.adapting.settings import meanings
from sentihop.reviews.training.paths import PARAMS
from sentihop.scoring.label_map import LabelMap
from sentihop.text.cleaning import text_key

HELD_OUT = "the same text is in a held-out split"
UNSURE = "no opinion is marked in it, and rows of its file were skipped"


class UserReviews(NamedTuple):
    splits: dict[str, dict[str, list[Opinion]]]
    left_out: Counter[str]  # of texts, by reason
    renamed: dict[str, str]  # the labels that `general` knows by another name
    are_corrections: bool = False  # the test labels are from a file that `analyze --unsure` began


def user_reviews(dataset: str, label_map: LabelMap) -> UserReviews:
    rows = read_table(paths.table(paths.PARSED, dataset, "opinions")).to_pylist()
    rows = [row for row in rows if row["split"] in SPLITS and not row["whole_text"]]
    how = f"under adapt.labels in {PARAMS}, as in {dataset}: {{1: negative, 2: positive}}"
    meant = meanings((row["label"] for row in rows), label_map, dataset, how)
    texts = read_table(paths.table(paths.SPLIT, dataset, "sentences")).to_pylist()
    parsed = read_table(paths.table(paths.PARSED, dataset, "sentences"))
    given = set(parsed["split"].to_pylist())  # The other splits are drawn from the training file.
    notes = read_json(paths.notes(paths.PARSED, dataset))
    are_corrections = ("test" if "test" in given else "train") in notes["corrections"]
    renamed = {old: new for old, new in meant.items() if old != new}
    rows = [row | {"label": meant[row["label"]]} for row in rows]

    reviews = UserReviews({}, Counter(), renamed, are_corrections)
    taken = set[str]()
    for split in reversed(SPLITS):
        file = split if split in given else "train"
        marked = reviews_of(row for row in rows if row["split"] == file)
        kept = reviews.splits[split] = {}
        for text in dict.fromkeys(row["text"] for row in texts if row["split"] == split):
            plain, opinions = written_plainly(text, marked.get(text, []))
            if text_key(plain) in taken:
                reviews.left_out[HELD_OUT] += 1
            elif not opinions and set(notes["skipped"].get(file, ())) - {NULL_TARGET}:
                reviews.left_out[UNSURE] += 1  # It may not have been labelled yet.
            else:
                kept[plain] = list(dict.fromkeys([*kept.get(plain, []), *opinions]))
        taken.update(map(text_key, kept))
        if split != "validation" and not any(kept.values()):
            raise SentihopError(
                f"{dataset} has no {split} review of its own with an opinion. Add labelled "
                "reviews, and see that the test file does not repeat the training file."
            )
    return reviews


def written_plainly(text: str, opinions: list[Opinion]) -> tuple[str, list[Opinion]]:
    """The text as prediction rewrites it, with its opinions on the same words."""
    written = plainly(text)

    def moved(start: int | None, end: int | None) -> tuple[int | None, int | None]:
        return (None, None) if start is None or end is None else written.as_read(start, end)

    return written.text, [
        Opinion(written.text, *moved(*o.span), o.label, *moved(*o.word_span)) for o in opinions
    ]
