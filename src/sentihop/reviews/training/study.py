"""All that the model card says of one trained model: every seed, on every test split."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, cast

import pandas as pd

from sentihop.core.files import read_json
from sentihop.core.progress import say
from sentihop.models.bundle.writing import CONFIG
from sentihop.predict.answers import FoundOpinion
from sentihop.predictor import Predictor
from sentihop.reviews.model.base_model import NEEDED, base_folder, is_on_hub
from sentihop.reviews.model.opinion_scorer import OpinionScorer
from sentihop.reviews.model.plain_reader import PlainReader
from sentihop.reviews.training import paths
from sentihop.reviews.training.behaviour import try_cases
from sentihop.reviews.training.corpora import CORPORA
from sentihop.reviews.training.general_results import (
    POOLED,
    POOLED_CORPORA,
    GeneralResults,
    ModelFacts,
)
from sentihop.reviews.training.grouping import grouping_scores
from sentihop.reviews.training.measuring import find_all, found_scores, given_scores, intervals
from sentihop.reviews.training.run import read_reviews
from sentihop.reviews.training.shipping import size_of
from sentihop.scoring.opinions import OpinionScores, Reviews, all_opinions, marks_words

MULTILINGUAL = "multilingual"
GROUPED = ("flightabsa", "semeval16")  # their opinions have categories


def scored_corpora(model: str) -> list[str]:
    """The multilingual model is there to show German, and what it costs in English."""
    tested = {name: corpus for name, corpus in CORPORA.items() if "test" in corpus.files}
    if model == MULTILINGUAL:
        return [*POOLED_CORPORA, *(name for name in tested if tested[name].language != "en")]
    return [name for name, corpus in tested.items() if corpus.language == "en"]


def score_model(model: str) -> GeneralResults:
    study = read_json(paths.runs(model) / "validation.json")
    tests = {name: read_reviews(model, name, "test") for name in scored_corpora(model)}
    pooled = {text: tests[name][text] for name in POOLED_CORPORA for text in tests[name]}
    scores, behaviour = [], []
    facts: dict[str, Any] = {
        "corpora": _corpora(training=study["train"], validation=study["validation"], test=tests),
        "validation": study["validation"],
        "merits": {run["seed"]: round(run["merit"], 4) for run in study["runs"]},
    }
    for run in study["runs"]:
        seed, folder = {"seed": run["seed"]}, paths.runs(model) / f"seed-{run['seed']}"
        say(f"Scoring {folder}")
        predictor, finds = Predictor.load(folder), dict[str, list[FoundOpinion]]()
        for name, marked in tests.items():
            finds |= find_all(predictor, marked)
            given = {} if marks_words(marked) else given_scores(predictor, marked)
            scores.append({**seed, "corpus": name, **found_scores(marked, finds), **given})
        scores.append({**seed, "corpus": POOLED, **found_scores(pooled, finds)})
        behaviour += [seed | case for case in try_cases(predictor)]
        if run["bundled"]:
            facts |= seed | _bundle_facts(folder) | {"intervals": intervals(pooled, finds)}
            facts |= {"grouping": _grouping(predictor, tests), "fp32": _fp32(predictor, pooled)}
    return GeneralResults(ModelFacts(**facts), pd.DataFrame(scores), pd.DataFrame(behaviour))


def _bundle_facts(folder: Path) -> dict[str, Any]:
    config = read_json(folder / CONFIG)
    facts = {key: config[key] for key in ("checksum", "settings")}
    base, download = config["settings"]["pretrained"], None
    if is_on_hub(base):
        download = sum((base_folder(base) / name).stat().st_size for name in NEEDED)
    return facts | {"size": size_of(folder), "base_size": download}


def _corpora(**uses: Iterable[str]) -> dict[str, dict[str, Any]]:
    """The `CorpusFacts` of each, with the first of its uses."""
    facts: dict[str, dict[str, Any]] = {}
    for use, names in uses.items():
        for name in names:
            facts.setdefault(name, CORPORA[name]._asdict() | {"use": use})
    return facts


def _grouping(predictor: Predictor, tests: Mapping[str, Reviews]) -> dict[str, dict[str, float]]:
    embed = cast(OpinionScorer, predictor.scorer).embed
    names = [name for name in GROUPED if name in tests]
    return {name: _rounded(grouping_scores(all_opinions(tests[name]), embed)) for name in names}


def _fp32(predictor: Predictor, marked: Reviews) -> dict[str, float]:
    """It replaces the predictor's reader by the plain one, so this must be its last use."""
    scorer = cast(OpinionScorer, predictor.scorer)
    scorer.reader = PlainReader(predictor.bundle.model, scorer.base)
    scores = found_scores(marked, find_all(predictor, marked))
    return _rounded({name: scores[name] or 0.0 for name in OpinionScores._fields})


def _rounded(scores: Mapping[str, float]) -> dict[str, float]:
    return {name: round(score, 4) for name, score in scores.items()}
