"""Adapt a model of opinions to one dataset, and report whether that made it better."""

from pathlib import Path

from sentihop.core import paths
from sentihop.core.errors import SentihopError
from sentihop.core.files import write_json, write_text
from sentihop.core.parameters import read_params
from sentihop.core.progress import say
from sentihop.reviews.training.adapting.few_labels import FewLabels, adapt, answers, load_start
from sentihop.reviews.training.adapting.settings import read_adapt_settings
from sentihop.reviews.training.adapting.user_reviews import user_reviews
from sentihop.reviews.training.adapting.verdict import AdaptReport
from sentihop.reviews.training.paths import PARAMS


def main(dataset: str) -> None:
    params, settings = read_params(), read_adapt_settings()
    if dataset not in params["aspect_datasets"]:
        raise SentihopError(
            f"{PARAMS}: adapt.datasets has {dataset!r}, which is not among the aspect_datasets of "
            f"{paths.PARAMS}. Remove it, or add it with `sentihop add --adapt`."
        )
    reviews = user_reviews(dataset, settings.labels.get(dataset, {}))
    train, validation, test = (reviews.splits[name] for name in ("train", "validation", "test"))
    data = FewLabels(dataset, params["datasets"][dataset]["language"], train, validation)
    start = load_start(settings.start)
    say(f"Adapting {settings.start} to {len(data.learned):,} reviews of {dataset}.")
    adapted = adapt(start, data, settings.training, device=params["device"])
    adapted.save(folder := paths.MODELS / dataset / adapted.config.variant)

    sides = answers(start, test), answers(adapted, test)
    report = AdaptReport(dataset, settings.start, folder, reviews, data.tunes_thresholds, *sides)
    page = Path(params["report_dir"], "optional", "adapt", f"{dataset}.md")
    write_text(page, report.page())
    write_json(page.with_suffix(".json"), report.metrics())
    print(*report.verdict(), f"The scores are in {page}.", sep="\n")
