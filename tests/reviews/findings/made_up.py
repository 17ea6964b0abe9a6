"""A model that reads one pattern, and an encoder that knows a few synonyms."""

import re
from types import SimpleNamespace
from zlib import crc32

import numpy as np

from sentihop.corpus.options import ReadOptions
from sentihop.formats.cells import interpret
from sentihop.formats.rows import Record, RowStream
from sentihop.predict.answers import FoundOpinion
from sentihop.predict.languages import Languages
from sentihop.predict.rows import Tally
from sentihop.reviews.findings.analysis import analysis_of
from sentihop.reviews.findings.opinions.finder import GeneralFinder
from sentihop.reviews.findings.reading.columns import Columns
from sentihop.reviews.findings.review import Mention
from sentihop.reviews.findings.themes.product import Hints
from sentihop.reviews.findings.themes.space import Space

LABELS = ["negative", "neutral", "positive"]
PRAISE = ("good", "great", "superb", "sturdy")
SYNONYMS = {"teas": "tea", "chai": "tea", "oolong": "tea", "zip": "zipper", "snapped": "broke"}
SYNONYMS["add more chai"] = "add chai"
# "The tea was cold." or "It broke." Each "?" at its end makes the model less sure.
_OPINION = re.compile(r"(?:(?:The|This) ([\w ]+?) was|It) ([\w ]+)(\.|\?+)")
_REQUEST = re.compile(r"Please ((add|fix) (?:more )?(\w+))\.")


def embed(phrases):
    seeds = (crc32(SYNONYMS.get(phrase, phrase).encode()) for phrase in phrases)
    vectors = np.array([np.random.default_rng(seed).normal(size=256) for seed in seeds])
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def finder(labels=LABELS):
    def mention(found):
        label = labels[2 if found[2] in PRAISE else 0]
        probabilities = {name: 0.9 if name == label else 0.05 for name in labels}
        aspect = (found[1], *found.span(1)) if found[1] else (None, None, None)
        opinion = FoundOpinion(found.string, *aspect, label, probabilities)
        opinion.opinion, (opinion.opinion_start, opinion.opinion_end) = found[2], found.span(2)
        opinion.confidence = 0.8 ** found[3].count("?")
        return Mention(opinion, *found.span())

    def request(found):
        label = labels[0 if found[2] == "fix" else 1]
        odds = dict.fromkeys(labels, 0.0) | {label: 1.0}
        opinion = FoundOpinion(found.string, found[3], *found.span(3), label, odds)
        opinion.opinion, (opinion.opinion_start, opinion.opinion_end) = found[1], found.span(1)
        opinion.is_request = True
        return Mention(opinion, *found.span())

    def mentions(text):
        return [*map(mention, _OPINION.finditer(text)), *map(request, _REQUEST.finditer(text))]

    config = SimpleNamespace(labels=labels, variant="made-up")
    made_up = GeneralFinder(
        SimpleNamespace(
            config=config,
            languages=Languages("en", is_general=True),
            finds_requests=True,
            embed=embed,
        )
    )
    made_up.find = lambda texts: list(map(mentions, texts))
    made_up.space = lambda: Space(embed)
    return made_up


def summary_of(reviews, labels=LABELS, hints=None, **columns):
    """Of texts or of dictionaries, which start on line 2."""
    cells = [{"text": review} if isinstance(review, str) else review for review in reviews]
    names = list(dict.fromkeys(["text", *(name for row in cells for name in row)]))
    roles, records = {"text": "text"}, (Record(*pair) for pair in enumerate(cells, 2))
    rows = RowStream("csv", names, roles, interpret(records, roles, ReadOptions()))
    hints = hints or Hints()
    with analysis_of(finder(labels), rows, Columns(**columns), Tally(), hints) as analysis:
        return analysis.summary
