"""Train `general` on the published opinions with every seed, and save the best on validation."""

from pathlib import Path

from sentihop.core.errors import SentihopError
from sentihop.core.files import write_json
from sentihop.core.parameters import read_params
from sentihop.models.bundle.seen_texts import Source
from sentihop.models.encoder.pretrained import pin
from sentihop.reviews.model import VARIANT, GeneralSettings
from sentihop.reviews.training import paths
from sentihop.reviews.training.fitting.mixture import Mixture
from sentihop.reviews.training.fitting.run import read_reviews, seen_texts, train_opinions
from sentihop.reviews.training.fitting.tuning import OpinionPlan, OpinionSplits
from sentihop.training.parallel import run_all
from stages import ROOT


def main(model: str) -> None:
    params = read_params(Path(paths.PARAMS))
    if not isinstance(params.get(model), dict):
        raise SentihopError(f"{paths.PARAMS}: the block {model} is missing. Add it.")
    given = params[VARIANT] | params[model]  # another model's block holds only what differs
    chosen = {key: given.pop(key) for key in Mixture.model_fields if key in given}
    mixture = Mixture.parse(chosen, paths.PARAMS, model)
    settings = GeneralSettings.parse(given, paths.PARAMS, model)
    pinned = pin(settings.pretrained, ROOT)
    settings = settings.model_copy(update={"pretrained": pinned.source})
    sources = [Source("train", name) for name in mixture.train]
    sources += [Source("validation", name) for name in mixture.validation]
    read = {s: read_reviews(model, [s.dataset], s.use, f"{model}.{s.use}") for s in sources}
    lessons = mixture.lessons({s.dataset: read[s] for s in read if s.use == "train"})
    validation = {t: marks for s in read if s.use == "validation" for t, marks in read[s].items()}
    device = read_params()["device"]
    plans = [OpinionPlan(settings, n, device, mixture.remixed, model) for n in range(mixture.seeds)]
    runs = run_all(train_opinions, OpinionSplits(lessons, validation), plans, model)

    best, rows, texts = max(runs, key=lambda run: run.validation.merit), [], seen_texts(read)
    for run in runs:
        bundle = run.bundle("opinions", mixture.language, pinned.name, texts)
        bundle.save(paths.runs(model) / f"seed-{run.seed}")
        if run is best:
            bundle.save(paths.bundle(model))
        row = {"seed": run.seed, "bundled": run is best, "merit": run.validation.merit}
        rows.append(row | run.validation._asdict() | {"train_loss": run.losses})
    write_json(paths.runs(model) / "validation.json", chosen | {"runs": rows})
