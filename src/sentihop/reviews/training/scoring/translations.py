"""The F1 of aspects with their labels on M-ABSA's phone reviews, the same in six languages."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sentihop.core.spans import span_f1
from sentihop.corpus.locations import published_files
from sentihop.predictor import Predictor
from sentihop.reviews.training.scoring.checks import TRANSLATED, WITHOUT_ARTICLES, Check
from sentihop.reviews.training.scoring.measures import find_all

# The French file does not escape its apostrophes, so its lists are no Python.
_TRIPLET = re.compile(r"""\[['"]([^\[]*?)['"], ['"][^\[]*?['"], '(positive|negative|neutral)'\]""")
_ARTICLE = re.compile(r"^(?:(?:the|el|l[aeo]s?|d(?:er|ie|as|e[mns])) |l['’])")


def translation_checks(predictor: Predictor, codes: Iterable[str], root: Path) -> Iterator[Check]:
    files = published_files({code: f"mabsa/phone/{code}/test.txt" for code in codes}, root)
    for code, path in files.items():
        yield from aspect_checks(predictor, code, path.read_text("utf-8"))


def aspect_checks(predictor: Predictor, code: str, lines: str) -> Iterator[Check]:
    """Aspects are compared as words, in any case. One that its translation has lost is a miss.

    Many a translated aspect has gained an article, so a second check overlooks those.
    """
    rows = [line.partition("####") for line in lines.split("\n") if line]
    finds = find_all(predictor, [text for text, _, _ in rows])
    marked = [(text, *pair) for text, _, entries in rows for pair in _TRIPLET.findall(entries)]
    found = [(text, o.aspect, o.label) for text in finds for o in finds[text] if o.aspect]
    exact = [
        {(text, aspect.casefold(), label) for text, aspect, label in side if aspect != "NULL"}
        for side in (marked, found)
    ]
    bare = [{(text, _ARTICLE.sub("", name), label) for text, name, label in side} for side in exact]
    yield Check(TRANSLATED, code, *span_f1(*exact))
    yield Check(WITHOUT_ARTICLES, code, *span_f1(*bare))
