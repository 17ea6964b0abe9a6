"""The chain of optional/dvc.lock, for results that are off by default.

DVC stops watching a stage that is switched off, but its entry stays in the lock file. So does
the entry in dvc.lock of a variant that is trained there, and whose scores an optional stage keeps.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from sentihop.core import paths
from sentihop.core.hashes import hash_of
from sentihop.core.parameters import read_params
from sentihop.project import watched
from sentihop.project.freshness.chain import CODE, Chain, Record
from sentihop.project.params_file import value_at

NO_RECORD = f"{paths.OPTIONAL_LOCK.as_posix()} has no record of their run"
NO_TRAINING = "dvc.lock has no record of their training"
ORDERING = Path("data/kept.txt")
HEADLINE_RUNS = paths.headline_runs("dataset", "variant").parents[1]


class OptionalLock:
    def __init__(self, root: Path = Path()) -> None:
        self.read = cache(lambda file: read_params(root / file))

        def records_in(file: Path) -> list[Record]:
            lock = self.read(file) if (root / file).is_file() else {}
            return [self._record(name, entry) for name, entry in lock.get("stages", {}).items()]

        records = records_in(paths.OPTIONAL_LOCK)
        if any(HEADLINE_RUNS in record.deps for record in records):
            default = records_in(Path("dvc.lock"))
            records += [r for r in default if any(HEADLINE_RUNS in out.parents for out in r.outs)]
        self.chain = Chain(root, records, lambda path: hash_of(root / path))

    def stale_stages(self, result: Path, dataset: str = "") -> dict[str, list[str]]:
        """Of all stages that a committed file rests on, those that are stale, with the reasons.

        With `dataset`, the file is a provenance.json, and only that dataset's runs count.
        """
        writer = self.chain.writers.get(result)
        if not writer or self.edited(writer, result.parent):
            return {"": [NO_RECORD]}
        if dataset:
            runs = {
                path: md5
                for path, md5 in self.chain.listings[writer.name].items()
                if path.parent == HEADLINE_RUNS / dataset
                or (path.is_relative_to(paths.OPTIONAL) and path.name.split(".")[0] == dataset)
            }
            if not runs or runs.keys() - self.chain.writers.keys():
                return {"": [NO_TRAINING if HEADLINE_RUNS in writer.deps else NO_RECORD]}
            code = {path: md5 for path, md5 in writer.deps.items() if path.parts[0] in CODE}
            writer = replace(writer, deps=code | runs, changed_params=())
        reasons = {}
        for record in self.chain.upstream(writer):
            links = self.chain.broken_links(record)
            # A clone has no such marker, which only orders the stages.
            broken = [link.reason for link in links if link.reason != f"{ORDERING} is absent"]
            if changes := [*broken, *self.edited_links(record).values()]:
                reasons[record.name] = changes
        return reasons

    def why_stale(self, result: Path, dataset: str = "") -> list[str]:
        stages = self.stale_stages(result, dataset).values()
        return list(dict.fromkeys(reason for reasons in stages for reason in reasons))

    def edited(self, record: Record, folder: Path) -> list[Path]:
        """Its outputs in this folder that are there, but are not what it wrote."""
        outs = {path: md5 for path, md5 in record.outs.items() if folder in path.parents}
        return [path for path, md5 in outs.items() if self.chain.hash_now(path) not in (md5, None)]

    def edited_links(self, record: Record) -> dict[Path, str]:
        links = self.edited(record, watched.OPTIONAL)
        return {link: f"what {link} links to changed" for link in links}

    def _record(self, name: str, entry: Mapping[str, Any]) -> Record:
        deps, outs = (
            {Path(file["path"]): file.get("md5") for file in entry.get(kind, [])}
            for kind in ("deps", "outs")
        )
        changed = [
            key
            for file, values in entry.get("params", {}).items()
            for key, then in values.items()
            if value_at(self.read(file), key) != then
        ]
        return Record(name, deps, outs, changed)
