"""Train over a study's settings: hop counts, the CNN's grid, or a model without its parts."""

from typing import Any

from sentihop.core import paths
from sentihop.core.parameters import read_params
from sentihop.core.records import HEADLINE, RunRecord
from sentihop.models.base.family import Family, family_named
from sentihop.training.parallel import run_all
from sentihop.training.run import plans
from sentihop.training.seeds import headline, sweep_row
from sentihop.training.storage import is_active, load_dataset, save_runs


def main(family: str, study: str, name: str) -> None:
    params, records = read_params(), []
    if study == "ablation":
        records = ablate(params, family_named(family), name)
        save_runs(paths.study_runs(study, name, paths.OPTIONAL), HEADLINE, name, records)
        return
    if params["sweeps"] and is_active(name):
        studies, seeds = params["studies"], params["seeds"]["sweep"]
        grid = studies[study].get("settings") or [{"hops": hops} for hops in studies["hop_counts"]]
        runs = [
            plan
            for variant in studies[study].get("variants", [family])
            for changes in grid
            for plan in plans(params, family_named(family), variant, seeds, **changes)
        ]
        if runs:
            records = run_all(sweep_row, load_dataset(name, runs[0]), runs, f"{name} {study}")
    else:
        print(f"Skipped: {f'{name} is not active' if params['sweeps'] else 'sweeps is false'}.")
    save_runs(paths.study_runs(study, name), study, name, records)


def ablate(params: dict[str, Any], family: Family, name: str) -> list[RunRecord]:
    """The family's first variant whole, and then without each of its parts in turn."""
    whole, records = next(iter(family.variants)), []
    for variant, changed in {whole: family.variants[whole], **family.ablations}.items():
        seeds = plans(params, family, whole, params["seeds"]["sweep"], **changed.fixed)
        runs, _ = headline(load_dataset(name, seeds[0]), seeds, f"{name} {variant}")
        records += [run | {"variant": variant} for run in runs]
    return records
