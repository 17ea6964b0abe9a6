"""Train the light extractor with every seed, and save the run that did best on validation."""

import pyarrow as pa

from sentihop.core import paths
from sentihop.core.files import read_table, write_table
from sentihop.core.parameters import read_params
from sentihop.core.records import FOUND
from sentihop.core.spans import TAGS
from sentihop.models.base.family import family_named
from sentihop.models.bundle.writing import EXTRACTOR
from sentihop.training.extraction import by_split, train_extractors
from sentihop.training.run import plans
from sentihop.training.storage import save_model


def main(name: str) -> None:
    params = read_params()
    seeds = plans(params, family_named(EXTRACTOR), EXTRACTOR, params["seeds"]["headline"])
    texts, words = (
        read_table(paths.table(f, name, "annotations")) for f in (paths.TOKENS, paths.VOCAB)
    )
    runs = train_extractors(by_split(texts), words, seeds, f"{name} {EXTRACTOR}")
    best = max(runs, key=lambda run: run.merit)
    save_model(name, best.plan, best.model, "extraction", TAGS, best.model.settings.epochs, 1.0)
    found = pa.Table.from_pylist([run.row for run in runs], FOUND)
    write_table(paths.found_aspects(EXTRACTOR, name), found)
