"""Train `general` on the published opinions with every seed, and save the best on validation."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, PositiveInt

from sentihop.core.errors import SentihopError
from sentihop.core.files import write_json
from sentihop.core.parameters import read_params
from sentihop.core.settings import Settings
from sentihop.models.bundle.seen_texts import Source
from sentihop.models.encoder.pretrained import pin
from sentihop.reviews.model import VARIANT, GeneralSettings
from sentihop.reviews.training import paths
from sentihop.reviews.training.fitting.run import read_reviews, seen_texts, train_opinions
from sentihop.reviews.training.fitting.tuning import OpinionPlan, OpinionSplits
from sentihop.training.parallel import run_all
from stages import ROOT


class Study(Settings):
    seeds: PositiveInt
    train: Annotated[list[str], Field(min_length=1)]  # names of corpora
    validation: Annotated[list[str], Field(min_length=1)]


def main(model: str) -> None:
    params = read_params(Path(paths.PARAMS))
    if not isinstance(params.get(model), dict):
        raise SentihopError(f"{paths.PARAMS}: the block {model} is missing. Add it.")
    given = params[VARIANT] | params[model]  # another model's block holds only what differs
    chosen = {key: given.pop(key) for key in Study.model_fields if key in given}
    study = Study.parse(chosen, paths.PARAMS, model)
    settings = GeneralSettings.parse(given, paths.PARAMS, model)
    pinned = pin(settings.pretrained, ROOT)
    settings = settings.model_copy(update={"pretrained": pinned.source})
    train = read_reviews(model, study.train, "train", f"{model}.train")
    validation = read_reviews(model, study.validation, "validation", f"{model}.validation")
    sources = [Source("train", name) for name in study.train]
    sources += [Source("validation", name) for name in study.validation]
    texts = seen_texts({s: read_reviews(model, [s.dataset], s.use) for s in sources})
    device = read_params()["device"]
    plans = [OpinionPlan(settings, seed, device) for seed in range(study.seeds)]
    runs = run_all(train_opinions, OpinionSplits(train, validation), plans, model)

    best, rows = max(runs, key=lambda run: run.validation.merit), []
    for run in runs:
        bundle = run.bundle("opinions", "en", pinned.name, texts)
        bundle.save(paths.runs(model) / f"seed-{run.seed}")
        if run is best:
            bundle.save(paths.bundle(model))
        row = {"seed": run.seed, "bundled": run is best, "merit": run.validation.merit}
        rows.append(row | run.validation._asdict() | {"train_loss": run.losses})
    write_json(paths.runs(model) / "validation.json", chosen | {"runs": rows})
