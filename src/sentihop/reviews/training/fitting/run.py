"""One run of `general`: training, and then its thresholds and temperature from validation."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sentihop.core.errors import SentihopError
from sentihop.core.files import read_table
from sentihop.core.records import Example, Opinion
from sentihop.models.base.model import Model
from sentihop.models.base.probabilities import fit_temperature
from sentihop.models.bundle.seen_texts import SeenTexts, Source
from sentihop.models.bundle.writing import Bundle, Config, TokenizerSettings
from sentihop.reviews.model import LABELS, VARIANT
from sentihop.reviews.model.decoding import Thresholds, as_opinions, kept
from sentihop.reviews.model.network import PlainReader
from sentihop.reviews.model.reader import Reader
from sentihop.reviews.model.scores import (
    OpinionScores,
    Reviews,
    all_opinions,
    opinion_scores,
    reviews_of,
)
from sentihop.reviews.training import paths
from sentihop.reviews.training.fitting.tuning import OpinionPlan, OpinionSplits, fit
from sentihop.text.cleaning import text_hash

STEPS = (0.03, 0.05, 0.08, 0.11, 0.14, 0.17, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
NEUTRAL_STEPS = (0.25, 0.35, 0.5, 0.7, 1)  # with less, even "okay" would not be neutral
# Those of a new model, from the validation files and from rated reviews that no card scores.
USUAL = Thresholds(
    opinion=0.4, complaint=0.17, named=0.5, aspect=0.08, neutral=0.25, weighs_pairs=True
)
NOISE = 0.25  # points of merit. Thresholds that are far apart often differ by less.


class OpinionRun(NamedTuple):
    seed: int
    model: Model
    temperature: float
    losses: list[float]  # in training, of each epoch
    validation: OpinionScores

    def bundle(
        self, dataset: str, language: str, pretrained: str, texts: SeenTexts | None = None
    ) -> Bundle:
        """`pretrained` is the pinned name of its base."""
        config = Config(
            dataset=dataset,
            variant=VARIANT,
            task="aspect",
            labels=LABELS,
            tokenizer=TokenizerSettings(language=language),
            vectors=None,
            parser=None,
            temperature=self.temperature,
            seed=self.seed,
            epoch=len(self.losses),
        )
        settings = self.model.settings.model_copy(update={"pretrained": pretrained})
        return Bundle(config, replace(self.model, settings=settings), texts=texts)


def seen_texts(reviews: Mapping[Source, Reviews], earlier: SeenTexts | None = None) -> SeenTexts:
    hashes = ((source, text_hash(text)) for source, texts in reviews.items() for text in texts)
    return SeenTexts.of(hashes, earlier)


def read_reviews(model: str, corpora: Iterable[str], split: str, key: str = "") -> Reviews:
    """One split of these corpora together. `key` names the parameter that lists them."""
    reviews: dict[str, list[Opinion]] = {}
    for corpus in corpora:
        table = paths.corpus(model, corpus)
        rows = read_table(table).to_pylist() if table.is_file() else []
        if not (rows := [row for row in rows if row["split"] == split]):
            raise SentihopError(
                f"{paths.PARAMS}: {key or model} has {corpus!r}, which is no corpus with a "
                f"{split} split. Choose from those in src/sentihop/reviews/training/corpora.py."
            )
        reviews |= reviews_of(rows)
    return reviews


def train_opinions(splits: OpinionSplits, plan: OpinionPlan) -> OpinionRun:
    """Without validation reviews, the thresholds stay those that training started with."""
    model, losses = fit(splits, plan)
    reader, marked = PlainReader(model), splits.validation
    possible = dict(zip(marked, reader.candidates(list(marked)), strict=True))

    def scores_with(thresholds: Thresholds) -> OpinionScores:
        found = {text: as_opinions(text, kept(possible[text], thresholds)) for text in marked}
        return opinion_scores(marked, found)

    first = Thresholds.of(splits.start.weights) if splits.start else USUAL
    best = best_thresholds(scores_with, first)
    model = replace(model, weights=model.weights | {"thresholds": np.array(best)})
    return OpinionRun(plan.seed, model, _temperature(reader, marked), losses, scores_with(best))


def best_thresholds(score: Callable[[Thresholds], OpinionScores], best: Thresholds) -> Thresholds:
    """Tune one at a time, in two rounds. Each keeps its value unless another is clearly better."""
    for name in ("opinion", "complaint", "named", "aspect", "neutral") * 2:
        steps = NEUTRAL_STEPS if name == "neutral" else STEPS
        tried = (best._replace(**{name: step}) for step in steps)  # type: ignore[arg-type]
        merits = {thresholds: score(thresholds).merit for thresholds in tried}
        merits[best] = score(best).merit + NOISE
        best = max(merits, key=merits.__getitem__)
    return best


def _temperature(reader: Reader, marked: Reviews) -> float:
    """Fitted to the labels of the marked aspects and opinion words."""
    judged = [
        (Example(opinion.text, start, end), LABELS.index(opinion.label))
        for opinion in all_opinions(marked)
        for start, end in (opinion.span, opinion.word_span)
        if start is not None and opinion.label in LABELS
    ]
    if not judged:
        return 1.0
    examples, targets = zip(*judged, strict=True)
    return fit_temperature(reader.judge(examples), np.array(targets))
