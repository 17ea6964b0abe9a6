"""Whether results that are off by default are current, by the lock file of their pipeline.

DVC stops watching a stage that is switched off, but its entry stays in the lock file.
"""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from sentihop.core import paths
from sentihop.core.files import read_json
from sentihop.project.params_file import read_params
from sentihop.scoring.hashes import file_hash, hash_of

NO_RECORD = f"{paths.OPTIONAL_LOCK.as_posix()} has no record of their run"
Entry = Mapping[str, Any]


def why_stale(provenance: Path, dataset: str, params: Mapping[str, Any]) -> list[str]:
    """Empty if the scoring's code, and all that the dataset's runs rest on, are as they were."""
    entries = _entries()
    runs = {
        path: md5
        for path, md5 in read_json(provenance)["inputs"].items()
        if Path(path).is_relative_to(paths.OPTIONAL) and Path(path).name.split(".")[0] == dataset
    }
    scoring = _writers(entries, {provenance.as_posix(): file_hash(provenance)})
    training = _writers(entries, runs)
    if not (scoring and training):
        return [NO_RECORD]
    # The scoring's data are of all datasets, so only its code counts.
    deps = [*filter(_is_code, scoring[0]["deps"]), *training[0]["deps"]]
    return _reasons([*_changed_files(deps), *_changed_params(training[0], params)])


def why_general_is_stale(provenance: Path, params: Mapping[str, Any]) -> list[str]:
    """Empty if the code, corpora and parameters that trained the scored runs are as they were.

    No default stage writes the corpora's tables, so they are taken as the lock last saw them.
    """
    entries = _entries()
    scoring = _writers(entries, {provenance.as_posix(): file_hash(provenance)})
    read = [dep for entry in scoring[:1] for dep in entry["deps"]]
    runs = {d["path"]: d["md5"] for d in read if Path(d["path"]).is_relative_to(paths.OPTIONAL)}
    if not (training := _writers(entries, runs)):
        return [NO_RECORD]
    deps = training[0]["deps"]
    tables = [dep for dep in deps if not _is_code(dep)]
    changed = [dep["path"] for dep in tables if not _writers(entries, {dep["path"]: dep["md5"]})]
    changed += _changed_files(filter(_is_code, deps))
    return _reasons([*changed, *_changed_params(training[0], params)])


def _entries() -> list[Entry]:
    lock = read_params(paths.OPTIONAL_LOCK) if paths.OPTIONAL_LOCK.is_file() else {}
    return list(lock.get("stages", {}).values())


def _reasons(changed: list[str]) -> list[str]:
    return [f"{name} changed" for name in dict.fromkeys(changed)]


def _is_code(dep: Entry) -> bool:
    return Path(dep["path"]).parts[0] in ("src", "stages")


def _changed_files(deps: Iterable[Entry]) -> list[str]:
    return [dep["path"] for dep in deps if hash_of(Path(dep["path"])) != dep["md5"]]


def _writers(entries: list[Entry], files: Mapping[str, str]) -> list[Entry]:
    """The stages that wrote all of these files, with these hashes."""
    return [
        entry
        for entry in entries
        if files and files.items() <= {(out["path"], out["md5"]) for out in entry.get("outs", [])}
    ]


def _changed_params(entry: Entry, params: Mapping[str, Any]) -> Iterator[str]:
    for file, values in entry.get("params", {}).items():
        current = params if file == paths.PARAMS else read_params(Path(file))
        for key, then in values.items():
            now: Any = current
            for part in key.split("."):
                now = (now or {}).get(part)
            if now != then:
                yield f"the parameter {key}"
