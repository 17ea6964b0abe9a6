"""`make bench-pipeline`: the whole pipeline's times, beside those of version 0.1.0.

Each side runs in a fresh clone under build/, with an empty cache. It takes an idle machine, the
real data, and about an hour. `python -m benchmarks.pipeline ours` times one side again.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.results import record
from sentihop.core.files import read_json, write_json
from sentihop.studies.timing.hardware import hardware

REVISIONS = {"release": "e3c4d6e", "ours": "HEAD"}
FOLDER = Path("build/bench").resolve()


def time_side(side: str) -> dict[str, float]:
    clone, cache = FOLDER / side, FOLDER / f"{side}-cache"
    for old in (clone, cache):
        shutil.rmtree(old, ignore_errors=True)
    subprocess.run(["git", "clone", "--quiet", ".", clone], check=True)
    path = f"{clone}/.venv/bin{os.pathsep}{os.environ['PATH']}"
    variables = os.environ | {"PATH": path, "SENTIHOP_CACHE": str(cache)}
    for role in ("AUTHOR", "COMMITTER"):
        variables |= {f"GIT_{role}_NAME": "bench", f"GIT_{role}_EMAIL": "bench@localhost"}

    def seconds(command: str) -> float:
        start = perf_counter()
        subprocess.run(command.split(), cwd=clone, env=variables, check=True)
        return round(perf_counter() - start, 1)

    seconds(f"git checkout --quiet -B timed {REVISIONS[side]}")
    seconds("make setup")
    times = {"pipeline_cold": seconds("make")}
    if not (clone / "models/laptop").is_dir():
        sys.exit("error: `make` turned to the sample. Set SENTIHOP_DATA to the raw files' folder.")
    seconds("git commit --quiet --all --allow-empty --message run")
    times["pipeline_unchanged"] = median(seconds("dvc repro") for _ in range(3))
    times["experiment_hops"] = seconds("dvc exp run -S hops=7")
    seconds("git restore .")
    seconds("dvc checkout")
    return times | {"test_suite": seconds("make test")}


def main(*sides: str) -> None:
    for side in sides or REVISIONS:
        write_json(FOLDER / f"{side}.json", time_side(side))
    release, ours = (read_json(FOLDER / f"{side}.json") for side in REVISIONS)
    results = {}
    for name, seconds in ours.items():
        times = {"baseline_seconds": release[name], "seconds": seconds, "hardware": hardware()}
        results[name] = {"ratio": round(release[name] / seconds, 2), **times}
        print(f"{name}: {release[name]} s then, {seconds} s now")
    record(results)


if __name__ == "__main__":
    main(*sys.argv[1:])
