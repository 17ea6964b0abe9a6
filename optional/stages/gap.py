"""Train MemNet at each step from our protocol to the one that its paper most likely used."""

from functools import partial
from pathlib import Path

from sentihop.core import paths
from sentihop.core.files import origin_of, read_table
from sentihop.core.parameters import read_params
from sentihop.core.paths import OPTIONAL_PARAMS
from sentihop.core.settings import Receipt
from sentihop.models.memnet import FAMILY
from sentihop.studies.gap import GapSettings, honest_steps, study
from sentihop.text.spacy_import import import_spacy_without_torch
from sentihop.training.run import plans
from sentihop.training.storage import save_runs
from sentihop.vectors.store import install, open_table
from stages import ROOT


def main(name: str) -> None:
    import_spacy_without_torch()
    params = read_params()
    settings = GapSettings.parse(read_params(Path(OPTIONAL_PARAMS))["gap"], OPTIONAL_PARAMS, "gap")
    ours = open_table(Receipt(**origin_of(paths.table(paths.VOCAB, name))), ROOT)
    papers = open_table(install(settings.vectors, ROOT), ROOT) if settings.vectors else None
    steps = honest_steps(read_table(paths.table(paths.TOKENS, name)), ours, papers, settings.epochs)
    plans_of = partial(plans, params, FAMILY, "memnet", settings.seeds)
    records = study(list(steps), plans_of, settings, name)
    save_runs(paths.study_runs("gap", name, paths.OPTIONAL), "gap", name, records)
