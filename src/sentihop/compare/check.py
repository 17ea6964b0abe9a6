"""Whether the reports belong to the code and parameters beside them, judged without the data.

`dvc status` calls every stage changed where the data are absent, and `dvc repro --dry
--allow-missing` passes stale ones. But dvc.lock holds a chain of hashes from the code to the
reports, and each of its links can be checked with the files that Git holds.
"""

import json
import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dvc.dependency import Dependency, ParamsDependency
from dvc.exceptions import DvcException
from dvc.output import Output
from dvc.repo import Repo
from dvc.scm import Git
from dvc.stage import Stage

from sentihop.core.errors import SentihopError
from sentihop.core.paths import PARAMS
from sentihop.display.wording import count
from sentihop.project.params_file import read_params
from sentihop.project.readme import README, outdated_blocks
from sentihop.scoring.hashes import file_hash, files_in, hash_within

PROVENANCE = "provenance.json"
CODE = ("src", "stages")  # any other absent dependency is taken for a user's data file


@dataclass(frozen=True)
class Finding:
    stage: str
    reason: str
    stale: bool = True  # False for a link that cannot be checked here


def check_project(root: Path) -> list[Finding]:
    """Find the broken links. Stages that merely follow a stale one are not listed."""
    try:
        in_git = any((folder / ".git").exists() for folder in (root, *root.parents))
        with Repo(str(root), config={"core": {"no_scm": not in_git}}) as repo:
            chain = _Chain(repo)
            return [finding for stage in repo.index.stages for finding in chain.check(stage)]
    except DvcException as error:
        raise SentihopError(
            f"DVC cannot read the pipeline in {root}: {error}\n"
            "Correct dvc.yaml or params.yaml, or restore dvc.lock from Git."
        ) from None


def check_readme(root: Path) -> list[str]:
    """What is wrong with each generated block of the README, and how to mend it."""
    report_dir = root / read_params(root / PARAMS).get("report_dir", "reports")
    return [
        f"stale: the block `{file.stem}` of {README} is not what the report wrote.\n"
        f"    Run `make`, or copy {os.path.relpath(file, root)} between the block's markers."
        for file in outdated_blocks(root / README, report_dir)
    ]


class _Chain:
    """The stages of dvc.yaml, with the hashes that dvc.lock records for them."""

    def __init__(self, repo: Repo) -> None:
        self.git = repo.scm if isinstance(repo.scm, Git) else None
        self.root, self.stages = Path(repo.root_dir), repo.index.stages
        self.outputs: dict[Path, Output] = {self._path(out): out for out in repo.index.outs}
        cached = [path for path, out in self.outputs.items() if out.use_cache]
        self.folders = {folder for path in cached for folder in path.parents}  # not all in Git
        self.accounted_for = {  # the dependencies of the stages that say what they read
            (self._path(dep), dep.hash_info.value)
            for path, out in self.outputs.items()
            if path.name == PROVENANCE
            for dep in out.stage.deps
            if not isinstance(dep, ParamsDependency)
        }
        self.listings = [listing for listing in map(self._provenance, self.stages) if listing]
        self.modified: dict[tuple[Path, str], bool] = {}  # many stages share a source file

    def check(self, stage: Stage) -> Iterator[Finding]:
        if not any(entry.hash_info for entry in (*stage.deps, *stage.outs)):
            yield Finding(_name(stage), "dvc.lock has no record of a run")
            return
        if stage.changed_stage():
            yield Finding(_name(stage), "the command changed")
        for dep in stage.deps:
            yield from self._dependency(dep)
        for out in stage.outs:
            yield from self._output(out)

    def _dependency(self, dep: Dependency) -> Iterator[Finding]:
        stage, path = _name(dep.stage), self._path(dep)
        if isinstance(dep, ParamsDependency):
            status = dep.workspace_status().get(str(dep), {})
            # The status is one word, not one a key, if the file is absent or was never read.
            for key in status if isinstance(status, dict) else dep.params or [f"file {path}"]:
                yield Finding(stage, f"the parameter {key} changed")
        elif not dep.hash_info:
            yield Finding(stage, f"{path} is a new dependency")
        elif path in self.outputs:
            if dep.hash_info.value != self.outputs[path].hash_info.value:
                yield Finding(stage, self._outdated(path, path))
        elif path in self.folders:
            yield from self._gathered(dep)
        elif folder := next((folder for folder in path.parents if folder in self.outputs), None):
            yield from self._part(dep, folder)
        elif not dep.exists:
            yield Finding(stage, f"{path} is absent", stale=path.parts[0] in CODE)
        elif self._is_modified(dep):
            yield Finding(stage, f"{path} changed")

    def _part(self, dep: Dependency, folder: Path) -> Iterator[Finding]:
        """Check a file within another stage's output, of which dvc.lock has only one hash.

        Any list of the folder's files that gives that hash is the true one.
        """
        stage, path, out = _name(dep.stage), self._path(dep), self.outputs[folder]
        read = {
            self._path(each): each.hash_info.value
            for other in self.stages
            for each in other.deps
            if folder in self._path(each).parents
        }

        def listings() -> Iterator[dict[Path, str]]:
            yield from self.listings
            yield read
            yield {f.relative_to(self.root): file_hash(f) for f in files_in(self.root / folder)}

        true = next(
            (one for one in listings() if hash_within(one, folder) == out.hash_info.value), None
        )
        if true is not None:
            if hash_within(true, path) != dep.hash_info.value:
                yield Finding(stage, self._outdated(path, folder))
        elif len(read) == out.meta.nfiles:  # every file is read, so one reader saw another
            yield Finding(stage, self._outdated(folder, folder))
        else:
            yield Finding(stage, f"no list of files says what {folder} holds", stale=False)

    def _gathered(self, dep: Dependency) -> Iterator[Finding]:
        """Check a folder of other stages' outputs by the files that were read from it.

        Its own hash proves nothing, because the outputs of removed stages stay behind in it.
        """
        stage, folder = _name(dep.stage), self._path(dep)
        if (folder, dep.hash_info.value) not in self.accounted_for:
            yield Finding(stage, f"no {PROVENANCE} says what {folder} held", stale=False)
        listing = self._provenance(dep.stage)
        made = {
            next((each for each in (path, *path.parents) if each in self.outputs), path)
            for path in listing
            if folder in path.parents
        }
        for path in sorted(made):
            if path not in self.outputs:
                yield Finding(stage, f"{path} was read, but no stage makes it any more")
            elif hash_within(listing, path) != self.outputs[path].hash_info.value:
                yield Finding(stage, self._outdated(path, path))

    def _provenance(self, stage: Stage) -> dict[Path, str]:
        """Empty if there is none, or if it was edited, which `_output` reports."""
        for out in stage.outs:
            if self._path(out).name == PROVENANCE and not out.workspace_status():
                inputs = json.loads(Path(out.fs_path).read_text("utf-8"))["inputs"]
                return {Path(path): md5 for path, md5 in inputs.items()}
        return {}

    def _output(self, out: Output) -> Iterator[Finding]:
        stage, path = _name(out.stage), self._path(out)
        if not out.hash_info:
            yield Finding(stage, f"{path} is a new output")
        elif out.use_cache or self._is_ignored(out.fs_path):
            return  # not Git's to hold
        elif not out.exists:
            # Without Git there is no telling a deleted file from an ignored one.
            yield Finding(stage, f"{path} is absent", stale=self.git is not None)
        elif self._is_modified(out):
            yield Finding(stage, f"{path} is not what the stage wrote")

    def _outdated(self, path: Path, output: Path) -> str:
        return f"{path} was read as it was before {_name(self.outputs[output].stage)} last ran"

    def _is_ignored(self, path: str) -> bool:
        return bool(self.git and self.git.is_ignored(path) and not self.git.is_tracked(path))

    def _is_modified(self, entry: Output) -> bool:
        key = (self._path(entry), entry.hash_info.value)
        if key not in self.modified:
            self.modified[key] = entry.changed_checksum()
        return self.modified[key]

    def _path(self, entry: Output) -> Path:
        path = Path(entry.fs_path)
        return path.relative_to(self.root) if path.is_relative_to(self.root) else path


def _name(stage: Stage) -> str:
    """DVC's own address of a stage depends on the current folder. A .dvc file has no name."""
    return str(getattr(stage, "name", None) or stage.path_in_repo)


def describe(findings: list[Finding], blocks: list[str]) -> str:
    """List the stages under each reason, then give the verdict and the remedy."""
    lines = []
    for stale, label in ((False, "not checked"), (True, "stale")):
        stages = defaultdict(list)
        for finding in findings:
            if finding.stale == stale:
                stages[finding.reason].append(finding.stage)
        for reason, names in stages.items():
            lines += [f"{label}: {reason}", *(f"    {name}" for name in dict.fromkeys(names))]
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
