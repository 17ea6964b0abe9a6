"""What `make` runs: the pipeline, with the papers' main table first.

If the real data cannot be had, it runs the sample in a copy, and changes no tracked file.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from sentihop.core import paths
from sentihop.core.downloads import UnavailableError
from sentihop.core.errors import SentihopError
from sentihop.core.files import write_text
from sentihop.core.parameters import read_params
from sentihop.corpus.locations import published_files
from sentihop.project.init import init_project
from sentihop.project.model_card import write_card
from sentihop.project.planning import plan_data, variants_for
from sentihop.project.readme import README, block_files, with_blocks
from sentihop.project.validation import check_params
from sentihop.report.main_table import main_table
from sentihop.scoring.scoreboard import Scoreboard
from sentihop.text.spacy_import import import_spacy_without_torch
from sentihop.vectors.store import install

SAMPLE, FIRST_TABLE = Path("build/sample"), Path("build/main_table.md")
RULE = "=" * 80
NOTICE = f"""
{RULE}
THE REAL DATA CANNOT BE HAD, SO THIS RUNS THE SAMPLE, WHICH REPRODUCES NOTHING.

{{reason}}

The sample runs in a copy, and its report is {SAMPLE}/reports/README.md.
This checkout is as it was. Once the real data is there, run `make` again.
{RULE}
"""


def main() -> int:
    params = read_params(Path(paths.PARAMS))
    check_params(params, paths.PARAMS)
    if reason := _what_is_unavailable(params):
        print(NOTICE.format(reason=reason), file=sys.stderr)
        shutil.rmtree(SAMPLE, ignore_errors=True)
        init_project(SAMPLE, sample=True)
        status = _repro(folder=SAMPLE)
        print(NOTICE.format(reason=reason), file=sys.stderr)  # the first has scrolled away
        return status
    if status := _show_main_table(params) or _repro():
        return status
    write_card()
    _update_readme(params)
    print(f"\nThe report is {Path(params['report_dir'], 'README.md')}.")
    return 0


def _repro(*stages: str, folder: Path = Path()) -> int:
    return subprocess.run(["dvc", "repro", *stages], cwd=folder, check=False).returncode


def _what_is_unavailable(params: dict[str, Any]) -> str | None:
    """None in a project with a user's data, and in one whose data DVC holds already."""
    if params["own"] or (paths.PUBLISHED.is_dir() and paths.VOCAB.is_dir()):
        return None
    import_spacy_without_torch()
    try:
        for name, plan in plan_data(params).items():
            if plan.is_read:
                published_files(params["published"][name], Path())
            if plan.is_active:
                install(params["datasets"][name]["vectors"] or params["vectors"])
    except UnavailableError as error:
        return str(error)
    return None


def _show_main_table(params: dict[str, Any]) -> int:
    """Train only what Table 2 of Tang et al. needs, and show it."""
    datasets = [name for name in params["aspect_datasets"] if name not in params["own"]]
    chosen = {name: f for name, f in variants_for(params, "aspect").items() if f.is_from_paper}
    if not (datasets and chosen):
        return 0
    if status := _repro(*(f"train_{f.name}@{d}-{v}" for d in datasets for v, f in chosen.items())):
        return status
    board = Scoreboard()
    for name in datasets:
        board.add_runs(name, [paths.headline_runs(name, variant) for variant in chosen])
    table = (
        f"Test accuracy in percent, with the paper's in brackets:\n\n{main_table(board.scores)}\n"
    )
    write_text(FIRST_TABLE, table)
    where = f"It is also in {FIRST_TABLE}. The other models and the sweeps follow."
    print("", RULE, table, where, RULE, "", sep="\n", flush=True)
    return 0


def _update_readme(params: dict[str, Any]) -> None:
    files = block_files(Path(params["report_dir"]))
    if (readme := Path(README)).is_file():
        write_text(readme, with_blocks(readme.read_text("utf-8"), files))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except SentihopError as error:
        sys.exit(f"error: {error}")
