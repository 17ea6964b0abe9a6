"""All that the model card says of one trained model: every seed, on every test split."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import pandas as pd

from sentihop.core.files import read_json
from sentihop.core.progress import say
from sentihop.models.bundle.writing import CONFIG
from sentihop.predict.answers import FoundOpinion
from sentihop.reviews.model.base_model import NEEDED, base_folder, is_on_hub
from sentihop.reviews.model.network import open_base
from sentihop.reviews.model.plain_reader import PlainReader
from sentihop.reviews.training import paths
from sentihop.reviews.training.behaviour import try_cases
from sentihop.reviews.training.corpora import CORPORA
from sentihop.reviews.training.general_results import (
    POOLED,
    POOLED_CORPORA,
    CorpusFacts,
    GeneralResults,
    ModelFacts,
)
from sentihop.reviews.training.grouping import grouping_scores
from sentihop.reviews.training.measuring import find_all, found_scores, given_scores, intervals
from sentihop.reviews.training.run import read_reviews
from sentihop.reviews.training.shipping import size_of
from sentihop.scoring.opinions import OpinionScores, Reviews

if TYPE_CHECKING:
    from sentihop.predictor import Predictor
    from sentihop.reviews.model.opinion_scorer import OpinionScorer

MULTILINGUAL = "multilingual"
GROUPED = ("flightabsa", "semeval16")  # their opinions have categories


def scored_corpora(model: str) -> list[str]:
    """The multilingual model is there to show German, and what it costs in English."""
    tested = {name: corpus for name, corpus in CORPORA.items() if "test" in corpus.files}
    if model == MULTILINGUAL:
        return [*POOLED_CORPORA, *(name for name, own in tested.items() if own.language != "en")]
    return [name for name, corpus in tested.items() if corpus.language == "en"]


def score_model(model: str, load: Callable[[Path], "Predictor"]) -> GeneralResults:
    study = read_json(paths.runs(model) / "validation.json")
    tests = {n: read_reviews([paths.corpus(model, n)], "test") for n in scored_corpora(model)}
    pooled = {text: own for name in POOLED_CORPORA for text, own in tests[name].items()}
    scores, behaviour = [], []
    facts: dict[str, Any] = {}
    for run in study["runs"]:
        seed, folder = {"seed": run["seed"]}, paths.runs(model) / f"seed-{run['seed']}"
        say(f"Scoring {folder}")
        predictor, finds = load(folder), dict[str, list[FoundOpinion]]()
        for name, marked in tests.items():
            finds |= find_all(predictor, marked)
            row = found_scores(marked, finds)
            given = given_scores(predictor, marked) if row["triplet_f1"] is None else {}
            scores.append({**seed, "corpus": name, **row, **given})
        scores.append({**seed, "corpus": POOLED, **found_scores(pooled, finds)})
        behaviour += [seed | case for case in try_cases(predictor)]
        if run["bundled"]:
            facts = seed | _bundle_facts(folder) | {"intervals": intervals(pooled, finds)}
            facts |= {"grouping": _grouping(predictor, tests), "fp32": _fp32(predictor, pooled)}
    whole = ModelFacts(
        **facts,
        corpora=_corpora(study, list(tests)),
        validation=study["validation"],
        merits={run["seed"]: round(run["merit"], 4) for run in study["runs"]},
    )
    return GeneralResults(whole, pd.DataFrame(scores), pd.DataFrame(behaviour))


def _bundle_facts(folder: Path) -> dict[str, Any]:
    config = read_json(folder / CONFIG)
    own = {key: config[key] for key in ("checksum", "settings")}
    return own | {"size": size_of(folder), "base_size": _download(own["settings"]["pretrained"])}


def _download(pretrained: str) -> int | None:
    if not is_on_hub(pretrained):
        return None
    folder = base_folder(pretrained)
    return sum((folder / name).stat().st_size for name in NEEDED)


def _corpora(study: Mapping[str, Any], tested: list[str]) -> dict[str, CorpusFacts]:
    facts: dict[str, CorpusFacts] = {}
    uses: Any = {"training": study["train"], "validation": study["validation"], "test": tested}
    for use, names in uses.items():
        for name in names:
            title, _, credit, terms, *_ = CORPORA[name]
            facts.setdefault(name, CorpusFacts(title=title, credit=credit, terms=terms, use=use))
    return facts


def _grouping(predictor: "Predictor", tests: Mapping[str, Reviews]) -> dict[str, dict[str, float]]:
    embed = cast("OpinionScorer", predictor.scorer).embed
    opinions = {n: [o for own in tests[n].values() for o in own] for n in GROUPED if n in tests}
    return {name: _rounded(grouping_scores(own, embed)) for name, own in opinions.items()}


def _fp32(predictor: "Predictor", marked: Reviews) -> dict[str, float]:
    """The predictor keeps the readable reader, so this must be its last use."""
    scorer = cast("OpinionScorer", predictor.scorer)
    scorer.reader = PlainReader(predictor.bundle.model, open_base(str(scorer.base)))
    scores = found_scores(marked, find_all(predictor, marked))
    return _rounded({name: scores[name] or 0.0 for name in OpinionScores._fields})


def _rounded(scores: Mapping[str, float]) -> dict[str, float]:
    return {name: round(score, 4) for name, score in scores.items()}
