"""Checking the stages that the parameters switch on, against what the lock files record.

`dvc status` calls every stage changed where the data are absent, and `dvc repro --dry
--allow-missing` passes stale ones. So DVC only reads the pipeline here, and `Chain` judges it.
"""

from collections.abc import Iterable, Iterator
from hashlib import md5
from pathlib import Path

from dvc.dependency import ParamsDependency, loads_from
from dvc.output import Output
from dvc.repo import Repo
from dvc.scm import Git
from dvc.stage import Stage

from sentihop.core.hashes import hash_within
from sentihop.core.parameters import read_params
from sentihop.core.paths import PARAMS
from sentihop.project import watched
from sentihop.project.freshness.chain import Chain, Finding, Record
from sentihop.project.freshness.optional_lock import OptionalLock

MARK = "dvc repro --force --single-item report"


class Pipeline:
    def __init__(self, repo: Repo) -> None:
        self.git = repo.scm if isinstance(repo.scm, Git) else None
        self.root, stages = Path(repo.root_dir), repo.index.stages
        self.entries = {self._path(e): e for stage in stages for e in (*stage.deps, *stage.outs)}
        self.records = {stage: self._record(stage) for stage in stages}
        cached = [self._path(out) for out in repo.index.outs if out.use_cache]
        self.chain = Chain(self.root, list(self.records.values()), self._hash_now, cached)

    def findings(self) -> list[Finding]:
        return [*(found for stage in self.records for found in self._stage(stage)), *self._off()]

    def _stage(self, stage: Stage) -> Iterator[Finding]:
        record = self.records[stage]
        if not any(entry.hash_info for entry in (*stage.deps, *stage.outs)):
            yield Finding(record.name, "dvc.lock has no record of a run")
            return
        if stage.changed_stage():
            yield Finding(record.name, "the command changed")
        yield from self.chain.broken_links(record)
        for out in stage.outs:
            yield from self._output(record.name, out)

    def _off(self) -> Iterator[Finding]:
        """Check the results of work that is off. If they are only stale, the report says so."""
        lock, folder = OptionalLock(self.root), report_dir_of(self.root)
        pages = "".join(page.read_text("utf-8") for page in (self.root / folder).glob("*.md"))
        for record in lock.chain.records:
            for path in lock.edited(record, folder):
                if path not in self.chain.writers:
                    reason = f"{path} is not what the stage wrote. Restore it with Git"
                    yield Finding(record.name, reason)
            # No stage watches these links now, so an edit may not have reached the report.
            for link, reason in lock.edited_links(record).items():
                has_results = (self.root / folder / "optional" / link.name).is_dir()
                if has_results and link not in self.chain.writers and reason not in pages:
                    yield Finding("report", f"{reason}. `{MARK}` marks its results as stale")

    def _record(self, stage: Stage) -> Record:
        params = [dep for dep in stage.deps if isinstance(dep, ParamsDependency)]
        files = [dep for dep in stage.deps if not isinstance(dep, ParamsDependency)]
        return Record(
            # DVC's own address of a stage depends on the current folder. A .dvc file has no name.
            name=str(getattr(stage, "name", None) or stage.path_in_repo),
            deps={self._path(dep): dep.hash_info.value for dep in files},
            outs={self._path(out): out.hash_info.value for out in stage.outs},
            changed_params=[key for dep in params for key in self._changed_keys(dep)],
            file_counts={self._path(out): out.meta.nfiles for out in stage.outs},
        )

    def _changed_keys(self, dep: ParamsDependency) -> Iterable[str]:
        status = dep.workspace_status().get(str(dep), {})
        # The status is one word, not one a key, if the file is absent or was never read.
        return status if isinstance(status, dict) else dep.params or [f"file {self._path(dep)}"]

    def _output(self, stage: str, out: Output) -> Iterator[Finding]:
        path = self._path(out)
        if not out.hash_info:
            yield Finding(stage, f"{path} is a new output")
        elif path == watched.VECTORS:
            yield from self._vectors(stage, out)
        elif path.parent == watched.OPTIONAL:
            if self.chain.hash_now(path) not in (out.hash_info.value, None):
                yield Finding(stage, f"what {path} links to changed")
        elif out.use_cache or self._is_ignored(out.fs_path):
            return  # not Git's to hold
        elif not out.exists:
            # Without Git there is no telling a deleted file from an ignored one.
            yield Finding(stage, f"{path} is absent", stale=self.git is not None)
        elif self.chain.hash_now(path) != out.hash_info.value:
            yield Finding(stage, f"{path} is not what the stage wrote")

    def _vectors(self, stage: str, out: Output) -> Iterator[Finding]:
        """A clone has no links, so they are checked by the files that the parameters name."""
        sources = watched.vector_sources(read_params(self.root / PARAMS))
        named = {link: self.root / Path(source).expanduser() for link, source in sources.items()}
        files = {
            link: loads_from(out.stage, [str(file)])[0]
            for link, file in named.items()
            if file.is_file()
        }
        listing = {link: file.get_hash().value for link, file in files.items()}
        listing[watched.VECTORS / watched.IGNORE_FILE] = md5(watched.IGNORE_LINKS).hexdigest()
        if len(listing) < out.meta.nfiles:
            yield Finding(stage, "a file of vectors is absent", stale=False)
        elif files and hash_within(listing, watched.VECTORS) != out.hash_info.value:
            names = " or ".join(str(self._path(file)) for file in files.values())
            yield Finding(stage, f"{names} changed")

    def _hash_now(self, path: Path) -> str | None:
        entry = self.entries[path]
        return entry.get_hash().value if entry.exists else None

    def _is_ignored(self, path: str) -> bool:
        return bool(self.git and self.git.is_ignored(path) and not self.git.is_tracked(path))

    def _path(self, entry: Output) -> Path:
        path = Path(entry.fs_path)
        return path.relative_to(self.root) if path.is_relative_to(self.root) else path


def report_dir_of(root: Path) -> Path:
    params = read_params(root / PARAMS) if (root / PARAMS).is_file() else {}
    return Path(str(params.get("report_dir", "reports")))
