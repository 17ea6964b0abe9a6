"""Whether requests are found in real sentences, and praise is kept from comparisons that are lost.

requests.tsv holds the model-labelled kind of each sentence, under the hash of its text.
"""

import csv
from collections.abc import Iterator, Mapping
from pathlib import Path

import pandas as pd

from sentihop.corpus.locations import published_files
from sentihop.predictor import Predictor
from sentihop.reviews.model import PRAISE
from sentihop.reviews.model.scores import Reviews, sentence_spans
from sentihop.reviews.training.scoring.checks import Check
from sentihop.reviews.training.scoring.measures import find_all
from sentihop.text.cleaning import text_hash

LABELS = Path(__file__).with_name("requests.tsv")
APPS, SENTENCE = "app_features/Ground_truth.xlsx", "Sentence content"
REQUEST, NO_REQUEST = "request", "none"  # of a random sample
LOST, WON = "favours a rival", "favours the product"  # of comparisons, which a keyword found


def request_checks(predictor: Predictor, courses: Reviews, root: Path) -> Iterator[Check]:
    apps = pd.read_excel(published_files({APPS: APPS}, root)[APPS])[SENTENCE].astype(str)
    of_courses = [text[start:end] for text in courses for start, end in sentence_spans(text)]
    with LABELS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for corpus, sentences in (("apps", list(apps)), ("courses", of_courses)):
        known = {text_hash(sentence): sentence for sentence in sorted(sentences)}
        labelled = (row for row in rows if row["corpus"] == corpus)
        kinds = [(known[int(row["hash"])], row["kind"]) for row in labelled]
        yield from sentence_checks(predictor, corpus, kinds)


def sentence_checks(
    predictor: Predictor, corpus: str, kinds: list[tuple[str, str]]
) -> Iterator[Check]:
    finds = find_all(predictor, [text for text, _ in kinds])
    asks = {text: any(found.is_request for found in finds[text]) for text in finds}
    praises = {text: any(found.label == PRAISE for found in finds[text]) for text in finds}

    def share(measure: str, kind: str, outcomes: Mapping[str, bool]) -> Check:
        return Check.of(measure, corpus, (outcomes[text] for text, its in kinds if its == kind))

    found, false = share("requests_found", REQUEST, asks), share("", NO_REQUEST, asks)
    yield found
    yield Check("requests_right", corpus, found.part, found.part + false.part)
    comparisons = share("lost_praised", LOST, praises), share("won_praised", WON, praises)
    yield from (check for check in comparisons if check.whole)
