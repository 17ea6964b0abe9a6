"""All that the model card says of one trained model: every seed, on every test split."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast

import pandas as pd

from sentihop.core.files import read_json
from sentihop.core.progress import say
from sentihop.models.bundle.writing import CONFIG
from sentihop.predictor import Predictor
from sentihop.reviews.model.base_model import NEEDED, is_on_hub
from sentihop.reviews.model.network import PlainReader
from sentihop.reviews.model.opinion_scorer import OpinionScorer
from sentihop.reviews.model.scores import OpinionScores, Reviews, marks_words
from sentihop.reviews.training import paths
from sentihop.reviews.training.corpora import CORPORA
from sentihop.reviews.training.fitting.mixture import Mixture
from sentihop.reviews.training.fitting.run import read_reviews
from sentihop.reviews.training.scoring import behaviour, measures
from sentihop.reviews.training.scoring.checks import LANGUAGES
from sentihop.reviews.training.scoring.long_reviews import long_review_checks
from sentihop.reviews.training.scoring.requests import request_checks
from sentihop.reviews.training.scoring.results import (
    POOLED,
    POOLED_CORPORA,
    GeneralResults,
    ModelFacts,
)
from sentihop.reviews.training.scoring.translations import translation_checks


def scored_corpora(is_english: bool) -> list[str]:
    """A model of many languages gets the English ones that show what it loses there."""
    tested = {name: corpus for name, corpus in CORPORA.items() if "test" in corpus.files}
    english = [name for name in tested if tested[name].language == "en"]
    others = [name for name in tested if name not in english]
    return english if is_english else ["courses", "laptop", *POOLED_CORPORA, *others]


def score_model(model: str, root: Path) -> GeneralResults:
    study = read_json(paths.runs(model) / "validation.json")
    is_english = study["language"] == "en"
    tests = {name: read_reviews(model, [name], "test") for name in scored_corpora(is_english)}
    pooled = read_reviews(model, POOLED_CORPORA, "test")
    scores, cases = [], []
    for run in study["runs"]:
        seed, folder = {"seed": run["seed"]}, paths.runs(model) / f"seed-{run['seed']}"
        say(f"Scoring {folder}")
        predictor, finds = Predictor.load(folder), dict[str, Any]()
        for name, marked in tests.items():
            finds |= measures.find_all(predictor, marked)
            given = {} if marks_words(marked) else measures.given_scores(predictor, marked)
            scores.append({**seed, "corpus": name, **measures.found_scores(marked, finds), **given})
        scores.append({**seed, "corpus": POOLED, **measures.found_scores(pooled, finds)})
        cases += [seed | case for case in behaviour.try_cases(predictor)]
        if run["bundled"]:
            facts = _bundle_facts(folder, pooled)
            facts["intervals"] = measures.intervals(pooled, finds)
            checks = [
                *long_review_checks(predictor, root),
                *request_checks(predictor, tests["courses"], root),
                *translation_checks(predictor, ["en"] if is_english else LANGUAGES, root),
            ]
    facts["settings"] |= {key: study[key] for key in Mixture.model_fields}
    facts["corpora"] = _corpora(training=study["train"], validation=study["validation"], test=tests)
    facts["validation"] = study["validation"]
    facts["merits"] = {run["seed"]: run["merit"] for run in study["runs"]}
    return GeneralResults(ModelFacts(**facts), *map(pd.DataFrame, (scores, cases, checks)))


def _bundle_facts(folder: Path, pooled: Reviews) -> dict[str, Any]:
    """Its files and its scores without rounding to 8 bits."""
    config, predictor = read_json(folder / CONFIG), Predictor.load(folder)
    scorer = cast(OpinionScorer, predictor.scorer)
    scorer.reader = PlainReader(predictor.bundle.model, scorer.base)
    fp32 = measures.found_scores(pooled, measures.find_all(predictor, pooled))
    is_downloaded = is_on_hub(config["settings"]["pretrained"])
    return {key: config[key] for key in ("checksum", "seed", "settings")} | {
        "size": paths.size_of(folder),
        "base_size": paths.size_of(scorer.base, NEEDED) if is_downloaded else None,
        "fp32": {name: fp32[name] or 0.0 for name in OpinionScores._fields},
    }


def _corpora(**uses: Iterable[str]) -> dict[str, dict[str, Any]]:
    """The `CorpusFacts` of each, with the first of its uses."""
    facts: dict[str, dict[str, Any]] = {}
    for use, names in uses.items():
        for name in names:
            facts.setdefault(name, CORPORA[name]._asdict() | {"use": use})
    return facts
