"""The F1 of aspects with their labels on M-ABSA's phone reviews, the same in six languages."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sentihop.core.spans import Ratio, span_f1
from sentihop.corpus.locations import published_files
from sentihop.predictor import Predictor
from sentihop.reviews.training.scoring.checks import TRANSLATED, Check
from sentihop.reviews.training.scoring.measures import find_all

# The French file does not escape its apostrophes, so its lists are no Python.
_TRIPLET = re.compile(r"""\[['"]([^\[]*?)['"], ['"][^\[]*?['"], '(positive|negative|neutral)'\]""")


def translation_checks(predictor: Predictor, codes: Iterable[str], root: Path) -> Iterator[Check]:
    files = published_files({code: f"mabsa/phone/{code}/test.txt" for code in codes}, root)
    for code, path in files.items():
        yield Check(TRANSLATED, code, *aspect_label_f1(predictor, path.read_text("utf-8")))


def aspect_label_f1(predictor: Predictor, lines: str) -> Ratio:
    """Aspects are compared as words, in any case. One that its translation has lost is a miss."""
    marked = {
        text: {
            (aspect.casefold(), label)
            for aspect, label in _TRIPLET.findall(entries)
            if aspect != "NULL"
        }
        for text, _, entries in (line.partition("####") for line in lines.split("\n") if line)
    }
    finds = find_all(predictor, marked)
    return span_f1(
        {(text, *pair) for text in marked for pair in marked[text]},
        {(text, o.aspect.casefold(), o.label) for text in marked for o in finds[text] if o.aspect},
    )
