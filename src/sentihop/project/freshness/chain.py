"""Checking each link between a stage and what it read, with only the files that Git holds.

A stage's input is current if it has the hash that the stage recorded. For code, that is the hash
of the file. For another stage's output, it is the hash that this other stage recorded.
"""

import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from sentihop.core.hashes import file_hash, files_in, hash_within

PROVENANCE = "provenance.json"
CODE = ("src", "stages", "optional")  # any other absent dependency is taken for a user's data file


@dataclass(frozen=True)
class Finding:
    stage: str
    reason: str
    stale: bool = True  # False for a link that cannot be checked here


@dataclass(frozen=True)
class Record:
    """A stage, with the hashes of its last run. A path that was no part of that run has None."""

    name: str
    deps: Mapping[Path, str | None]
    outs: Mapping[Path, str | None]
    changed_params: Sequence[str] = ()
    file_counts: Mapping[Path, int | None] = field(default_factory=dict)  # of its output folders


class Chain:
    def __init__(
        self,
        root: Path,
        records: Sequence[Record],
        hash_now: Callable[[Path], str | None],
        cached: Collection[Path] = (),
    ) -> None:
        """`hash_now` gives None for what is absent. `cached` are the outputs that DVC holds."""
        self.root, self.records, self.hash_now = root, records, cache(hash_now)
        self.writers = {path: record for record in records for path in record.outs}
        self.folders = {folder for path in cached for folder in path.parents}  # not all in Git
        self.accounted_for = {  # the dependencies of the stages that say what they read
            dep
            for path, record in self.writers.items()
            if path.name == PROVENANCE
            for dep in record.deps.items()
        }
        self.listings = {record.name: self._provenance(record) for record in records}

    def broken_links(self, record: Record) -> Iterator[Finding]:
        """What changed among the stage's own inputs. A stale stage before it does not count."""
        for path, md5 in record.deps.items():
            yield from self._dependency(record.name, path, md5)
        for key in record.changed_params:
            yield Finding(record.name, f"the parameter {key} changed")

    def upstream(self, record: Record) -> list[Record]:
        """The stages that it rests on, the earliest first, and then itself."""
        writers = (self.writers[path] for path in record.deps if path in self.writers)
        found = [earlier for writer in writers for earlier in self.upstream(writer)]
        return list({stage.name: stage for stage in (*found, record)}.values())

    def _dependency(self, stage: str, path: Path, md5: str | None) -> Iterator[Finding]:
        if md5 is None:
            yield Finding(stage, f"{path} is a new dependency")
        elif path in self.writers:
            if md5 != self._written(path):
                yield Finding(stage, self._outdated(path, path))
        elif path in self.folders:
            yield from self._gathered(stage, path, md5)
        elif folder := next((folder for folder in path.parents if folder in self.writers), None):
            yield from self._part(stage, path, md5, folder)
        elif self.hash_now(path) is None:
            yield Finding(stage, f"{path} is absent", stale=path.parts[0] in CODE)
        elif self.hash_now(path) != md5:
            yield Finding(stage, f"{path} changed")

    def _part(self, stage: str, path: Path, md5: str, folder: Path) -> Iterator[Finding]:
        """Check a file within another stage's output, of which the lock has only one hash.

        Any list of the folder's files that gives that hash is the true one.
        """
        deps = (dep for record in self.records for dep in record.deps.items())
        read = {file: digest for file, digest in deps if digest and folder in file.parents}

        def listings() -> Iterator[Mapping[Path, str]]:
            yield from filter(None, self.listings.values())
            yield read
            yield {f.relative_to(self.root): file_hash(f) for f in files_in(self.root / folder)}

        written = self._written(folder)
        listing = next(
            (files for files in listings() if hash_within(files, folder) == written), None
        )
        if listing is not None:
            if hash_within(listing, path) != md5:
                yield Finding(stage, self._outdated(path, folder))
        elif len(read) == self.writers[folder].file_counts.get(folder):
            # The stages read every file, yet their hashes do not add up: one read an old version.
            yield Finding(stage, self._outdated(folder, folder))
        else:
            yield Finding(stage, f"no list of files says what {folder} holds", stale=False)

    def _gathered(self, stage: str, folder: Path, md5: str) -> Iterator[Finding]:
        """Check a folder of other stages' outputs by the files that were read from it.

        Its own hash proves nothing, because the outputs of removed stages stay behind in it.
        """
        if (folder, md5) not in self.accounted_for:
            yield Finding(stage, f"no {PROVENANCE} says what {folder} held", stale=False)
        listing = self.listings[stage]
        made = {
            next((output for output in (path, *path.parents) if output in self.writers), path)
            for path in listing
            if folder in path.parents
        }
        for path in sorted(made):
            if path not in self.writers:
                yield Finding(stage, f"{path} was read, but no stage makes it any more")
            elif hash_within(listing, path) != self._written(path):
                yield Finding(stage, self._outdated(path, path))

    def _provenance(self, record: Record) -> dict[Path, str]:
        """The files that the stage read, by its provenance.json. Empty without an unedited one."""
        for path, md5 in record.outs.items():
            if path.name == PROVENANCE and md5 and self.hash_now(path) == md5:
                inputs = json.loads((self.root / path).read_bytes())["inputs"]
                return {Path(file): digest for file, digest in inputs.items()}
        return {}

    def _written(self, output: Path) -> str | None:
        return self.writers[output].outs[output]

    def _outdated(self, path: Path, output: Path) -> str:
        return f"{path} was read as it was before {self.writers[output].name} last ran"
