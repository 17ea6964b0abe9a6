"""Train the space of themes into the package, and score it with each domain left out."""

from pathlib import Path
from typing import Literal

from sentihop.core.files import write_text
from sentihop.core.parameters import read_params
from sentihop.core.progress import say
from sentihop.core.threads import one_thread
from sentihop.reviews.findings.themes.space import Space
from sentihop.reviews.model.base_model import base_folder
from sentihop.reviews.model.embedding import Embedder
from sentihop.reviews.model.plain_writing import plainly
from sentihop.reviews.training import paths
from sentihop.reviews.training.themes.closed_list import closed_list_scores
from sentihop.reviews.training.themes.domains import DOMAINS, read_domain
from sentihop.reviews.training.themes.fitting import LensSettings, fit_lenses
from sentihop.reviews.training.themes.scores import grouping_f1
from sentihop.reviews.training.themes.shipping import ship
from sentihop.scoring.exports import csv_text
from stages import ROOT


class ThemesSettings(LensSettings):
    models: list[Literal["general", "multilingual"]]


def main(model: str) -> None:
    params = read_params(Path(paths.PARAMS))
    settings = ThemesSettings.parse(params["themes"], paths.PARAMS, "themes")
    base = params[model]["pretrained"]
    embedder = Embedder(base_folder(base))
    plain = Space(lambda phrases: embedder([plainly(phrase).text for phrase in phrases]), base=base)
    read = {name: read_domain(domain, ROOT) for name, domain in DOMAINS.items()}
    rows = []
    with one_thread():
        for name, (examples, tested) in read.items():
            say(f"Training without {name}")
            others = [learned for other, (learned, _) in read.items() if other != name]
            space = plain.through(fit_lenses(others, plain, settings))
            rows.append(
                {
                    "domain": DOMAINS[name].corpus.title,
                    "opinions": len(tested),
                    "themes": len({theme for _, theme in tested}),
                    "grouping_f1": grouping_f1(tested, space),
                    "untrained_f1": grouping_f1(tested, plain),
                    **closed_list_scores(examples, tested, space),
                }
            )
        lenses = fit_lenses([learned for learned, _ in read.values()], plain, settings)
    ship(
        lenses,
        base,
        [domain.corpus for domain in DOMAINS.values()],
        paths.SHIPPED / "themes" / model,
    )
    write_text(
        Path(read_params()["report_dir"], f"optional/themes/{model}.csv"),
        csv_text(list(rows[0]), rows),
    )
