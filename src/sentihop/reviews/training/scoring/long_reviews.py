"""Whether complaints are found within long reviews, by Skytrax's reviews and their ratings.

Nobody has marked these reviews. Only the start of each file is scored, so that its later reviews
can serve to try out settings.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from sentihop.core.progress import say
from sentihop.corpus.locations import data_folders
from sentihop.predict.answers import FoundOpinion
from sentihop.predictor import Predictor
from sentihop.reviews.model import COMPLAINT
from sentihop.reviews.model.scores import sentence_spans
from sentihop.reviews.training.scoring.checks import Check
from sentihop.reviews.training.scoring.measures import find_all

FILES = {"lounges": "skytrax/lounge.csv", "seats": "skytrax/seat.csv"}
LONG, LONG_REVIEWS, RATED_REVIEWS = 500, 200, 1000  # characters; and how many reviews are read
PARTS = {  # the column of each rating, and the words that name its part of a lounge
    "wifi_connectivity_rating": r"wi-?\s?fi|internet|wireless",
    "washrooms_rating": "toilet|washroom|bathroom|restroom|shower",
    "staff_service_rating": "staff|service|reception|attendant|agent",
    "catering_rating": "food|snack|buffet|catering|sandwich|meal",
}
STARS = {"low_raters": (1, 2), "high_raters": (4, 5)}


def long_review_checks(predictor: Predictor, root: Path) -> Iterator[Check]:
    """The files have no pinned download, so a missing one is left out."""
    for corpus, name in FILES.items():
        paths = [folder / name for folder in data_folders(root) if (folder / name).is_file()]
        if not paths:
            say(f"{name} is not in SENTIHOP_DATA or downloads/, so it is not scored.")
            continue
        reviews = pd.read_csv(paths[0]).dropna(subset="content")
        is_long = (reviews["content"].str.len() > LONG) & (reviews["recommended"] == 0)
        yield from in_their_reviews(
            predictor, corpus, list(reviews["content"][is_long][:LONG_REVIEWS])
        )
        if PARTS.keys() <= set(reviews.columns):
            yield from by_ratings(predictor, corpus, reviews[:RATED_REVIEWS])


def in_their_reviews(predictor: Predictor, corpus: str, texts: Sequence[str]) -> Iterator[Check]:
    """Which sentences have a complaint when they are read alone, and which of those in place."""
    places = [(text, start, end) for text in texts for start, end in sentence_spans(text)]
    found = _complaints(predictor, [*texts, *(text[start:end] for text, start, end in places)])
    flagged = [(text, start, end) for text, start, end in places if found[text[start:end]]]
    yield Check("flagged_alone", corpus, len(flagged), len(places))
    kept = (
        any(start <= o.opinion_start < end for o in found[text]) for text, start, end in flagged
    )
    yield Check.of("also_in_review", corpus, kept)


def by_ratings(predictor: Predictor, corpus: str, reviews: pd.DataFrame) -> Iterator[Check]:
    """Of the reviews that name a part, those with a complaint whose aspect names it."""
    found = _complaints(predictor, list(reviews["content"]))
    for measure, stars in STARS.items():
        flags = (
            any(re.search(words, o.aspect or "", re.IGNORECASE) for o in found[text])
            for column, words in PARTS.items()
            for text in reviews["content"][reviews[column].isin(stars)]
            if re.search(words, text, re.IGNORECASE)
        )
        yield Check.of(measure, corpus, flags)


def _complaints(predictor: Predictor, texts: Sequence[str]) -> dict[str, list[FoundOpinion]]:
    finds = find_all(predictor, texts)
    return {text: [o for o in finds[text] if o.label == COMPLAINT] for text in finds}
