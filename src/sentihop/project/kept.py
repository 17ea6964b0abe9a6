"""Keeping costly optional results while their stages are switched off.

To DVC, such a stage does not exist: `dvc checkout` and `dvc exp run` remove its outputs, and `dvc
gc` empties the cache of them. So each has a copy that DVC knows nothing of, named by its hash.
"""

import shutil
from pathlib import Path
from typing import Any

from dvc.output import Output
from dvc.stage import Stage

from sentihop.core import paths
from sentihop.core.drafts import draft_of
from sentihop.core.hashes import files_in, hash_of
from sentihop.core.parameters import read_params
from sentihop.project.repository import open_repo

KEPT = Path("data/kept")
COSTLY = (paths.MODELS, paths.OPTIONAL)


def keep(root: Path, result: Path, store: Path) -> str | None:
    """Copy a result into the store, unless it is there. Give its hash, or None if it is absent."""
    md5 = hash_of(root / result)
    if md5 and not (copy := _place(store, result, md5)).exists():
        _copy(root / result, copy)
    return md5


def restore_recorded(root: Path, store: Path) -> None:
    """Bring back each result that optional/dvc.lock records, as far as this machine has it."""
    if not (recorded := _recorded(root)):
        return
    with open_repo(root) as repo:
        for result, md5 in recorded.items():
            path, copy = root.resolve() / result, _place(store, result, md5)
            output = Output(Stage(repo), str(path), {"md5": md5}, hash_name="md5")
            if keep(root, result, store) != md5:
                if copy.exists():
                    _copy(copy, path)
                elif not output.changed_cache():
                    output.checkout(force=True)
            if keep(root, result, store) == md5:
                if output.changed_cache():  # or switching it on would train it again
                    output.commit(relink=False)
                output.unprotect()  # it may be a link into the cache
                detach(path)


def detach(result: Path) -> None:
    """Touch one of its files, since DVC removes only outputs that are as it left them."""
    for file in sorted(files_in(result), key=lambda file: file.stat().st_size)[:1]:
        file.touch()


def _recorded(root: Path) -> dict[Path, str]:
    file = root / paths.OPTIONAL_LOCK
    stages: dict[str, Any] = read_params(file).get("stages", {}) if file.is_file() else {}
    outs = {Path(out["path"]): out["md5"] for s in stages.values() for out in s.get("outs", [])}
    return {path: md5 for path, md5 in outs.items() if any(map(path.is_relative_to, COSTLY))}


def _place(store: Path, result: Path, md5: str) -> Path:
    return store / result / md5.removesuffix(".dir")


def _copy(source: Path, target: Path) -> None:
    with draft_of(target, replace_folder=True) as draft:
        if source.is_dir():
            shutil.copytree(source, draft, copy_function=shutil.copyfile)
        else:
            shutil.copyfile(source, draft)
