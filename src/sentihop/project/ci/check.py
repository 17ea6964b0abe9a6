"""Whether the reports belong to the code and parameters beside them, judged without the data.

`dvc status` calls every stage changed where the data are absent, and `dvc repro --dry
--allow-missing` passes stale ones. So DVC only reads the pipeline here, and `Chain` judges it.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import md5
from pathlib import Path

from dvc.dependency import ParamsDependency, loads_from
from dvc.exceptions import DvcException
from dvc.output import Output
from dvc.repo import Repo
from dvc.scm import Git
from dvc.stage import Stage

from sentihop.core.errors import SentihopError
from sentihop.core.hashes import hash_within
from sentihop.core.parameters import read_params
from sentihop.core.paths import PARAMS
from sentihop.display.wording import count
from sentihop.project import watched
from sentihop.project.dvc_repo import open_repo
from sentihop.project.freshness.chain import Chain, Finding, Record
from sentihop.project.freshness.optional_lock import OptionalLock
from sentihop.project.model_card import check_card
from sentihop.project.readme import README, outdated_blocks

MARK = "dvc repro --force --single-item report"


def check_project(root: Path, **settings: object) -> list[Finding]:
    """Find the broken links. `settings` are DVC's, of its section `core`."""
    try:
        with open_repo(root, **settings) as repo:
            pipeline = _Pipeline(repo)
            findings = [found for stage in repo.index.stages for found in pipeline.check(stage)]
            return [*findings, *pipeline.switched_off()]
    except DvcException as error:
        raise SentihopError(
            f"DVC cannot read the pipeline in {root}: {error}\n"
            "Correct dvc.yaml or params.yaml, or restore dvc.lock from Git."
        ) from None


def check_readme(root: Path) -> list[str]:
    """What is wrong with the model card and the README's generated blocks, and how to mend it."""
    return check_card(root, _report_dir(root)) + [
        f"stale: the block `{file.stem}` of {README} is not what the report wrote.\n"
        f"    Run `make`, or copy {os.path.relpath(file, root)} between the block's markers."
        for file in outdated_blocks(root / README, root / _report_dir(root))
    ]


class _Pipeline:
    """The stages that the parameters switch on, with the hashes that the locks record for them."""

    def __init__(self, repo: Repo) -> None:
        self.git = repo.scm if isinstance(repo.scm, Git) else None
        self.root, stages = Path(repo.root_dir), repo.index.stages
        self.entries = {self._path(e): e for stage in stages for e in (*stage.deps, *stage.outs)}
        self.records = {stage: self._record(stage) for stage in stages}
        cached = [self._path(out) for out in repo.index.outs if out.use_cache]
        self.chain = Chain(self.root, list(self.records.values()), self._hash_now, cached)

    def check(self, stage: Stage) -> Iterator[Finding]:
        record = self.records[stage]
        if not any(entry.hash_info for entry in (*stage.deps, *stage.outs)):
            yield Finding(record.name, "dvc.lock has no record of a run")
            return
        if stage.changed_stage():
            yield Finding(record.name, "the command changed")
        yield from self.chain.broken_links(record)
        for out in stage.outs:
            yield from self._output(record.name, out)

    def switched_off(self) -> Iterator[Finding]:
        """The report marks such results if they are stale, but no run mends an edit by hand."""
        lock, folder = OptionalLock(self.root), _report_dir(self.root)
        for record in lock.chain.records:
            for path in lock.edited(record, folder):
                if path not in self.chain.writers:
                    reason = f"{path} is not what the stage wrote. Restore it with Git"
                    yield Finding(record.name, reason)
        yield from self._unmarked(lock, folder)

    def _unmarked(self, lock: OptionalLock, folder: Path) -> Iterator[Finding]:
        """While its work is off, no stage watches a link, so an edit does not rerun the report."""
        pages = "".join(page.read_text("utf-8") for page in (self.root / folder).glob("*.md"))
        for record in lock.chain.records:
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


def _report_dir(root: Path) -> Path:
    params = read_params(root / PARAMS) if (root / PARAMS).is_file() else {}
    return Path(str(params.get("report_dir", "reports")))


def by_reason(findings: Iterable[Finding]) -> dict[str, list[str]]:
    """The names of the stages, under each reason."""
    stages = defaultdict(list)
    for finding in dict.fromkeys(findings):
        stages[finding.reason].append(finding.stage)
    return dict(stages)


def describe(findings: list[Finding], blocks: list[str]) -> str:
    """List the stages under each reason, then give the verdict and the remedy."""
    lines = []
    for stale, label in ((False, "not checked"), (True, "stale")):
        for reason, names in by_reason(each for each in findings if each.stale == stale).items():
            lines += [f"{label}: {reason}", *(f"    {name}" for name in names)]
    lines += blocks
    count = len({finding.stage for finding in findings if finding.stale})
    if count:
        lines += [
            f"\nThe reports are out of date: {count} {'stage is' if count == 1 else 'stages are'} "
            "stale, and later stages may follow.",
            "Run `dvc repro`, then commit dvc.lock and the reports.",
        ]
    elif not blocks:
        lines.append("The reports belong to this code and these parameters.")
    return "\n".join(lines)


def describe_retraining(root: Path) -> str:
    """Which stages of training the next run repeats."""
    try:
        stale = {finding.stage for finding in check_project(root) if finding.stale}
    except SentihopError as error:
        return f"What will be retrained cannot be told yet. {error}"
    names = sorted(name for name in stale if name.startswith(("train", "sweep", "attention")))
    lines = [f"`dvc repro` will retrain {count(len(names), 'stage')}{':' if names else '.'}"]
    if stale and not names:
        lines.append("It will run others again, and train only if they change the data.")
    return "\n  ".join(lines + names)
