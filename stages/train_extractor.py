"""Train the light extractor with every seed, and save the run that did best on validation."""

from sentihop.core import paths
from sentihop.core.files import read_table, write_rows
from sentihop.core.parameters import read_params
from sentihop.core.records import FOUND
from sentihop.core.spans import TAGS
from sentihop.models.base.family import family_named
from sentihop.models.bundle.writing import EXTRACTOR
from sentihop.training.extraction import by_split, train_extractors
from sentihop.training.run import plans
from sentihop.training.storage import save_run


def main(name: str) -> None:
    params = read_params()
    seeds = plans(params, family_named(EXTRACTOR), EXTRACTOR, params["seeds"]["headline"])
    texts = by_split(read_table(paths.table(paths.TOKENS, name, "annotations")))
    words = read_table(paths.table(paths.VOCAB, name, "annotations"))
    runs = train_extractors(texts, words, seeds, f"{name} {EXTRACTOR}")
    save_run(name, max(runs, key=lambda run: run.merit), "extraction", TAGS)
    write_rows(paths.found_aspects(EXTRACTOR, name), [run.row for run in runs], FOUND)
