"""`make bench-pipeline`: the pipeline's times at the last commit, beside the last release's.

Each side has a clone under build/bench/, and is timed right after the other. It takes an idle
machine and the real data. `pipeline_cold` runs the whole pipeline on both sides. The clones stay,
so a later measurement only has to bring them up to date.
"""

import os
import shlex
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from benchmarks.results import record
from benchmarks.timer import BYTES_A_UNIT
from sentihop.corpus.locations import data_folders
from sentihop.project.repository import git

RELEASE = "db88535"
FOLDER = Path("build/bench")
AGAIN_REVIEWS, AGAIN_CORPORA = 2000, ("beauty", "electronics", "fashion", "home")  # whole reviews
AGAIN_OPTIONS = ("--by date", "--by branch", "--by date --by branch")
LOUNGES, LOUNGE_REVIEWS = "skytrax/lounge.csv", 1000
IDENTITY = {
    f"GIT_{role}_{key}": value
    for role in ("AUTHOR", "COMMITTER")
    for key, value in (("NAME", "bench"), ("EMAIL", "bench@localhost"))
}


class Cost(NamedTuple):
    seconds: float
    peak_mb: float


@dataclass
class Side:
    folder: Path  # holds the clone, and its cache of downloads and vector tables
    commit: str
    on_sample: bool
    is_current: bool = False  # the clone holds the committed results of its pipeline

    @property
    def clone(self) -> Path:
        return self.folder / "clone"

    @property
    def project(self) -> Path:
        """Without the real data, `make` runs the sample in a copy."""
        return self.clone / "build/sample" if self.on_sample else self.clone

    def seconds(self, command: str, where: Path | None = None) -> float:
        return self.run(command, where).seconds

    def run(self, command: str, where: Path | None = None) -> Cost:
        variables = os.environ | IDENTITY | {"SENTIHOP_CACHE": str(self.folder / "cache")}
        variables["PATH"] = f"{self.clone}/.venv/bin{os.pathsep}{os.environ['PATH']}"
        variables.pop("PYTHONPATH", None)  # it could put this checkout's code first
        if self.on_sample:
            variables |= {"SENTIHOP_OFFLINE": "1", "SENTIHOP_DATA": ""}
        start, arguments = perf_counter(), shlex.split(command)
        with subprocess.Popen(arguments, cwd=where or self.project, env=variables) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
        return Cost(perf_counter() - start, usage.ru_maxrss * BYTES_A_UNIT / 1e6)

    def install(self) -> None:
        if not self.clone.is_dir():
            git(Path(), "clone", "--quiet", ".", str(self.clone))
        self.seconds("git fetch --quiet origin HEAD", self.clone)
        self.seconds(f"git checkout --quiet --force -B timed {self.commit}", self.clone)
        self.seconds("make setup", self.clone)

    def make(self) -> float:
        self.install()
        seconds = self.seconds("make", self.clone)
        if not (self.on_sample or (self.clone / "models/laptop").is_dir()):
            sys.exit("error: `make` ran the sample. Set SENTIHOP_DATA to the raw files' folder.")
        self.seconds("git add --all")
        self.seconds("git commit --quiet --allow-empty --message run")
        self.is_current = True
        return seconds

    def install_if_needed(self) -> None:
        if not self.is_current:
            self.install()

    def bring_up_to_date(self) -> None:
        if not self.is_current:
            self.make()


def pipeline_cold(side: Side) -> float:
    shutil.rmtree(side.folder, ignore_errors=True)
    return side.make()


def pipeline_unchanged(side: Side) -> float:
    side.bring_up_to_date()
    return median(side.seconds("dvc repro") for _ in range(3))


def experiment_hops(side: Side) -> float:
    """The experiment is then forgotten, or DVC would restore its stages the next time."""
    side.bring_up_to_date()
    run_cache = side.project / ".dvc/cache/runs"
    before = set(run_cache.glob("*/*"))
    try:
        return side.seconds("dvc exp run -S hops=7")
    finally:
        for stage in set(run_cache.glob("*/*")) - before:
            shutil.rmtree(stage)
        for command in ("dvc exp remove --all-commits", "git reset --hard", "dvc checkout --force"):
            side.seconds(command)


def test_suite(side: Side) -> float:
    side.install_if_needed()
    return side.seconds("make test", side.clone)


def analyze_start(side: Side) -> float:
    """The first run, which may have to download the base, is not timed."""
    side.install_if_needed()
    command = "sentihop analyze --text 'The battery is great, but the screen broke in a week.'"
    _, *seconds = (side.seconds(command, side.clone) for _ in range(8))
    return median(seconds)


def analyze_again(side: Side) -> float:
    """A first run, which is not timed, writes the themes file. Each later one asks anew."""
    from benchmarks.findings import reviews_of, write_export  # slow to import

    side.install_if_needed()
    with TemporaryDirectory() as name:
        folder = Path(name)
        if side.on_sample:
            shutil.copy(side.clone / "docs/cafe_reviews.csv", folder / "reviews.csv")
        else:
            write_export(folder / "reviews.csv", reviews_of(AGAIN_CORPORA), AGAIN_REVIEWS)
        command = "sentihop analyze reviews.csv --themes themes.txt --html findings.html"
        side.seconds(command, folder)
        return median(side.seconds(f"{command} {options}", folder) for options in AGAIN_OPTIONS)


def _on_lounges(side: Side) -> Cost:
    import pandas as pd

    side.install_if_needed()
    files = [side.clone / "docs/cafe_reviews.csv"] if side.on_sample else []
    files += [folder.resolve() / LOUNGES for folder in data_folders(Path())]
    if not (source := next(filter(Path.is_file, files), None)):
        sys.exit(
            f"error: {LOUNGES} is not in SENTIHOP_DATA or downloads/. See docs/reviews/training.md."
        )
    shutil.rmtree(side.folder / "cache/answers", ignore_errors=True)
    with TemporaryDirectory() as name:
        pd.read_csv(source, nrows=LOUNGE_REVIEWS).to_csv(Path(name, "reviews.csv"), index=False)
        return side.run("sentihop analyze reviews.csv --html findings.html", Path(name))


def analyze_lounges(side: Side) -> float:
    return median(_on_lounges(side).seconds for _ in range(3))


def analyze_memory(side: Side) -> float:
    return _on_lounges(side).peak_mb


MEASUREMENTS: dict[str, Callable[[Side], float]] = {
    measure.__name__: measure
    for measure in (
        pipeline_cold,
        pipeline_unchanged,
        experiment_hops,
        test_suite,
        analyze_start,
        analyze_again,
        analyze_lounges,
        analyze_memory,
    )
}


def main(*arguments: str) -> None:
    parser = ArgumentParser("python -m benchmarks.pipeline", description=__doc__)
    parser.add_argument(
        "names", nargs="*", help=f"any of {', '.join(MEASUREMENTS)}; by default all"
    )
    parser.add_argument("--sample", action="store_true", help="try it out, and record nothing")
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.names if name not in MEASUREMENTS]:
        parser.error(f"{unknown[0]} is no measurement. Choose from {', '.join(MEASUREMENTS)}.")
    folder = FOLDER.resolve() / ("sample" if options.sample else "real")
    head = git(Path(), "rev-parse", "--short", "HEAD")
    release = Side(folder / "release", RELEASE, options.sample)
    ours = Side(folder / "ours", head, options.sample)
    for name in options.names or MEASUREMENTS:
        then, now = MEASUREMENTS[name](release), MEASUREMENTS[name](ours)
        key, unit = ("peak_mb", "MB") if name == analyze_memory.__name__ else ("seconds", "s")
        print(f"{name}: {then:.1f} {unit} with {RELEASE}, and {now:.1f} {unit} with {head}")
        if not options.sample:
            times = {f"baseline_{key}": round(then, 1), key: round(now, 1)}
            result = {"ratio": round(then / now, 2), **times, "baseline": RELEASE, "commit": head}
            record({name: result}, f"python -m benchmarks.pipeline {name}")


if __name__ == "__main__":
    main(*sys.argv[1:])
