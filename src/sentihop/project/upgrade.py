"""Bringing a project's copy of the pipeline up to the installed one. See docs/study/own-data.md."""

import shutil
from pathlib import Path

from packaging.version import Version
from ruamel.yaml import YAML

from sentihop import __version__
from sentihop.core.drafts import draft_of
from sentihop.core.errors import SentihopError
from sentihop.core.files import read_json
from sentihop.core.hashes import files_in
from sentihop.core.parameters import read_params
from sentihop.core.paths import PARAMS
from sentihop.project import copy
from sentihop.project.kept import KEPT, detach, restore_recorded
from sentihop.project.own_paths import existing_outputs
from sentihop.project.params_file import set_params

FIRST_ORIGIN = Path(__file__).with_name("origin_0.1.0.json")  # its projects kept no record


def upgrade_project(root: Path) -> str:
    """Replace what the user has not edited, and describe the rest. Running it again is safe."""
    then, now = _origin(root), copy.pipeline_files()
    _check_own_files(root)
    restore_recorded(root, root / KEPT)
    for bundle in root.glob("models/*/encoder"):  # version 0.1.0 recorded it in dvc.lock
        detach(bundle)
    written, removed, kept = 0, 0, []
    for name in sorted(then.keys() | now.keys()):
        path, new = root / name, copy.content_hash(now[name]) if name in now else None
        found = copy.content_hash(path) if path.is_file() else None
        if found == new or (found and (new == then.get(name) or name == copy.OPTIONAL_PARAMS)):
            continue
        if found not in (None, then.get(name)):
            kept.append(_keep(root, name, now.get(name)))
        elif new:
            copy.copy_file(now[name], path)
            written += 1
        else:
            _remove(path)
            removed += 1
    _add_missing_blocks(root / copy.OPTIONAL_PARAMS, now[copy.OPTIONAL_PARAMS])
    _forget_stages(root)
    copy.record_origin(root)
    lines = [f"Upgraded to sentihop {__version__}: {written} files written, {removed} removed."]
    if kept:
        lines += [
            "You edited these files, so they stay. Merge them before you run the pipeline:",
            *kept,
        ]
    return "\n".join([*lines, "Parameters, data, bundles and reports are as they were."])


def _add_missing_blocks(path: Path, new: Path) -> None:
    """The user's file stays, but the new stages cannot be read without their parameters."""
    theirs = read_params(path)
    if missing := {key: value for key, value in read_params(new).items() if key not in theirs}:
        off = {
            key: value for key, value in copy.SWITCHED_OFF.items() if key.split(".")[0] in missing
        }
        set_params(path, missing | off)


def _origin(root: Path) -> dict[str, str]:
    if root == copy.pipeline_folder() or (root / "docs/study/adding-a-model.md").is_file():
        raise SentihopError(f"{root} is a checkout of sentihop. Upgrade it with `git pull`.")
    if not (root / "src/sentihop").is_dir():
        raise SentihopError(f"{root} was not made by `sentihop init`: it has no src/sentihop.")
    file = root / copy.ORIGIN if (root / copy.ORIGIN).is_file() else FIRST_ORIGIN
    try:
        origin = read_json(file)
        version, hashes = Version(origin["version"]), dict(origin["files"])
    except (ValueError, KeyError, TypeError):
        raise SentihopError(f"{file} is damaged. Restore it with `git restore`.") from None
    if version > Version(__version__):
        raise SentihopError(f"{root} is of sentihop {version}. Install that, or a later one.")
    return {
        name: digest for name, digest in hashes.items() if root in (root / name).resolve().parents
    }


def _check_own_files(root: Path) -> None:
    """A new stage may own a whole folder, in which the old ones left room for a user's file."""
    report_dir = read_params(root / PARAMS)["report_dir"]
    old, new = (existing_outputs(root, report_dir, of) for of in (root, copy.pipeline_folder()))
    for file in (file for output in new for file in files_in(output)):
        if not any(map(file.is_relative_to, old)):
            raise SentihopError(
                f"{file.relative_to(root)} is in a folder that the new pipeline deletes and writes "
                f"anew. Move the file, correct any path to it in {PARAMS}, and upgrade again."
            )


def _keep(root: Path, name: str, new: Path | None) -> str:
    if new is None:
        return f"  {name}: this version has no such file. Move your changes, and delete it."
    beside = f"{name}.new"
    while (root / beside).exists() and copy.content_hash(root / beside) != copy.content_hash(new):
        beside += ".new"
    copy.copy_file(new, root / beside)
    return f"  {name}: the new version is {beside}."


def _remove(path: Path) -> None:
    path.unlink()
    for folder in path.parents:
        if files_in(folder):
            return
        shutil.rmtree(folder)


def _forget_stages(root: Path) -> None:
    """DVC keeps the lock entries of stages that are gone, and rewrites them after every stage."""
    if (path := root / "dvc.lock").is_file():
        lock, names = YAML().load(path), read_params(root / "dvc.yaml")["stages"]
        for name in [name for name in lock["stages"] if name.partition("@")[0] not in names]:
            del lock["stages"][name]
        with draft_of(path) as draft:
            YAML().dump(lock, draft)
