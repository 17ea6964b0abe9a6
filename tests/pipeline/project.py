"""A copy of the pipeline on the sample, in a repository of its own, run by the real dvc."""

import os
import re
import subprocess

from sentihop.project.copy import SAMPLE_PARAMS, copy_project
from sentihop.project.init import init_dvc

# One dataset and two variants, with reports that Git holds.
SMALL = {
    **SAMPLE_PARAMS,
    **{f"variants.{family}": [] for family in ("svm", "lstm", "context_avg", "cnn", "compact")},
    **{f"studies.{s}.datasets": [] for s in ("location", "cnn_grid", "attention", "timing")},
    "variants.majority": ["majority"],
    "variants.memnet": ["memnet"],
    "sentence_datasets": [],
    "studies.hop_counts": [1, 2],
    "extractor.epochs": 1,
    "report_dir": "reports",
}


def create(folder, changes):
    copy_project(folder, changes)
    run(folder, "git init --initial-branch main")
    init_dvc(folder)
    commit(folder)
    return folder


def commit(folder):
    run(folder, "git add --all")
    run(folder, "git commit --message results")


def run(folder, command, fails=False, **variables):
    """What the command printed, on both streams."""
    done = subprocess.run(
        command.split(),
        cwd=folder,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (done.returncode != 0) == fails, done.stdout
    return done.stdout


def stages_run(printed):
    return set(re.findall(r"^Running stage '(?:optional/dvc.yaml:)?(.+)':", printed, re.MULTILINE))


def trained(printed):
    return {s for s in stages_run(printed) if s.startswith(("train", "sweep", "attention"))}


def report_bytes(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
