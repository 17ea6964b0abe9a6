"""Score a model of opinions on a new domain, before and after adapting to ever more reviews."""

from pathlib import Path
from random import Random
from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from sentihop.core.errors import SentihopError
from sentihop.core.files import origin_of, write_text
from sentihop.core.parameters import read_params
from sentihop.core.settings import Settings
from sentihop.models.bundle.writing import Bundle
from sentihop.project.model_card import write_card
from sentihop.reviews.model.scores import Reviews, opinion_scores
from sentihop.reviews.training import paths
from sentihop.reviews.training.adapting.few_labels import FewLabels, adapt, answers, load_start
from sentihop.reviews.training.adapting.settings import read_adapt_settings
from sentihop.reviews.training.fitting.run import read_reviews
from sentihop.scoring.exports import csv_text
from sentihop.text.cleaning import text_key


class Curve(Settings):
    """One model's learning curve. Reviews are drawn from `split` of all the corpora together."""

    corpora: Annotated[list[str], Field(min_length=1)]
    split: Literal["train", "validation"]
    sizes: list[PositiveInt | Literal["all"]]
    seeds: PositiveInt


def main(model: str) -> None:
    params, training, key = read_params(), read_adapt_settings().training, f"curve.{model}"
    curve = Curve.parse(read_params(Path(paths.PARAMS))["curve"].get(model), paths.PARAMS, key)
    test = read_reviews(model, curve.corpora, "test", f"{key}.corpora")
    pool = read_reviews(model, curve.corpora, curve.split, f"{key}.corpora")
    tested = set(map(text_key, test))
    pool = {text: pool[text] for text in pool if text_key(text) not in tested}
    sizes = [len(pool) if size == "all" else size for size in curve.sizes]
    if (largest := max(sizes, default=0)) > len(pool):
        raise SentihopError(
            f"{paths.PARAMS}: {key}.sizes has {largest}, but there are {len(pool)} reviews "
            "to draw from. Give fewer, or `all`."
        )
    corpus, language = "+".join(curve.corpora), origin_of(paths.corpus(model, curve.corpora[0]))

    def row(bundle: Bundle, size: int, seed: int) -> dict[str, object]:
        scores = opinion_scores(test, answers(bundle, test).found)
        return {"model": model, "corpus": corpus, "reviews": size, "seed": seed, **scores._asdict()}

    start = load_start(str(paths.bundle(model)))
    rows = [row(start, 0, 0)]
    for size in sizes:
        for seed in range(curve.seeds):  # without validation, so that `reviews` counts every label
            data = FewLabels(corpus, language, drawn(pool, size, seed), {})
            rows.append(row(adapt(start, data, training, seed, params["device"]), size, seed))
    table = Path(params["report_dir"], "optional", "curve", f"{model}.csv")
    write_text(table, csv_text(list(rows[0]), rows))
    write_card({table: paths.bundle(model)})


def drawn(pool: Reviews, size: int, seed: int) -> Reviews:
    """With one seed, a larger draw holds the smaller ones."""
    return {text: pool[text] for text in Random(seed).sample(sorted(pool), len(pool))[:size]}
