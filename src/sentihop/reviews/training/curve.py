"""How a model's scores on a new domain grow with the number of labelled reviews."""

from collections.abc import Iterator
from random import Random
from typing import Any

from sentihop.core.errors import SentihopError
from sentihop.core.files import origin_of
from sentihop.models.bundle.writing import Bundle
from sentihop.reviews.training import paths
from sentihop.reviews.training.adapt_settings import AdaptTraining, Curve
from sentihop.reviews.training.adapting import FewLabels, adapt, answers
from sentihop.reviews.training.run import read_reviews
from sentihop.scoring.opinions import OpinionScores, Reviews, opinion_scores
from sentihop.text.same_text import text_key

COLUMNS = ("model", "corpus", "reviews", "seed", *OpinionScores._fields)


def curve_rows(
    model: str, start: Bundle, curve: Curve, training: AdaptTraining, device: str
) -> Iterator[dict[str, Any]]:
    """First the start, with 0 reviews. No validation is used, so `reviews` counts every label."""
    key, corpus = f"curve.{model}", "+".join(curve.corpora)

    def read(split: str) -> Reviews:
        parts = [read_reviews(model, name, split, f"{key}.corpora") for name in curve.corpora]
        return {text: part[text] for part in parts for text in part}

    test, language = read("test"), origin_of(paths.corpus(model, curve.corpora[0]))
    tested = set(map(text_key, test))
    pool = {text: o for text, o in read(curve.split).items() if text_key(text) not in tested}
    sizes = [len(pool) if size == "all" else size for size in curve.sizes]
    if (largest := max(sizes, default=0)) > len(pool):
        raise SentihopError(
            f"{paths.PARAMS}: {key}.sizes has {largest}, but there are {len(pool)} reviews "
            "to draw from. Give fewer, or `all`."
        )

    def row(bundle: Bundle, size: int, seed: int) -> dict[str, Any]:
        scores = opinion_scores(test, answers(bundle, test).found)
        return dict(zip(COLUMNS, (model, corpus, size, seed, *scores), strict=True))

    yield row(start, 0, 0)
    for size in sizes:
        for seed in range(curve.seeds):
            data = FewLabels(corpus, language, drawn(pool, size, seed), {})
            yield row(adapt(start, data, training, seed, device), size, seed)


def drawn(pool: Reviews, size: int, seed: int) -> Reviews:
    """With one seed, a larger draw holds the smaller ones."""
    return {text: pool[text] for text in Random(seed).sample(sorted(pool), len(pool))[:size]}
