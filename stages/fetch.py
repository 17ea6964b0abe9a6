"""Copy each dataset's raw files to DATASET/ROLE/, with a note of where each came from."""

import shutil
from pathlib import Path

from sentihop.core import paths
from sentihop.core.drafts import draft_of
from sentihop.core.files import read_json, write_json
from sentihop.core.parameters import read_params
from sentihop.corpus.locations import own_files, own_name, published_files
from stages import ROOT


def main(own_dataset: str = "") -> None:
    """Fetch all published datasets, or else one of the user's, each of which has a stage."""
    params = read_params()
    if own_dataset:
        names = params["own"][own_dataset]
        shown = {role: own_name(name) for role, name in names.items()}
        copy(own_files(names, ROOT), shown, paths.OWN / own_dataset)
        return
    paths.PUBLISHED.mkdir(parents=True, exist_ok=True)
    for dataset in read_json(paths.FETCH_PLAN):
        names = params["published"][dataset]
        copy(published_files(names, ROOT), names, paths.PUBLISHED / dataset)


def copy(files: dict[str, Path], names: dict[str, str], folder: Path) -> None:
    for role, path in files.items():
        with draft_of(folder / role / Path(names[role]).name) as draft:
            shutil.copyfile(path, draft)
    write_json(folder / "sources.json", {role: names[role] for role in files})
