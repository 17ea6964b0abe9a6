"""A four-stage DVC project shaped like the real one, whose accuracy follows `hops`."""

import os
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from warnings import catch_warnings

from dvc.cli import parse_args

SOURCE = Path(__file__).parents[3] / "src"
ENVIRONMENT = {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "PYTHONPATH": str(SOURCE),
    "DVC_NO_ANALYTICS": "1",
    "GIT_CONFIG_GLOBAL": os.devnull,
    **{f"GIT_{role}_NAME": "Test" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "test@example.invalid" for role in ("AUTHOR", "COMMITTER")},
}

FILES = {
    ".gitignore": "/own.csv\n/data/\n/results/\n/reports/explore.html\n",
    "own.csv": "a user's data\n",
    "params.yaml": "hops: 3\nunused: 1\nreport_dir: reports\nvariants:\n  - memnet\n  - lstm\n",
    "dvc.yaml": """\
stages:
  parse:
    cmd: mkdir -p data && echo parsed > data/examples
    deps: [own.csv]
    outs: [data/examples]
  train:
    foreach: ${variants}
    do:
      cmd: sh stages/train.sh ${item}
      deps: [stages/train.sh, src/models, data/examples]
      params: [hops]
      outs:
        - results/${item}
  score:
    cmd: python stages/score.py ${report_dir}
    deps: [stages/score.py, results]
    outs:
      - ${report_dir}/outcomes.json: {cache: false}
      - ${report_dir}/provenance.json: {cache: false}
      - ${report_dir}/explore.html: {cache: false}
""",
    "src/models/memnet.py": "# a model\n",
    "stages/train.sh": "mkdir -p results && grep hops params.yaml > results/$1\n",
    "stages/score.py": """\
import base64, hashlib, json, sys
from pathlib import Path

read = {path: Path(path).read_bytes() for path in ("results/memnet", "results/lstm")}
hops = int(read["results/memnet"].split()[1])
run = base64.b64encode(bytes([255] * hops + [0] * (10 - hops))).decode()  # 10% a hop
toy = {"test_hash": "", "sentences": " ".join(map(str, range(80))), "rows": {"memnet": {0: run}}}
inputs = {path: hashlib.md5(content).hexdigest() for path, content in read.items()}
folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
(folder / "outcomes.json").write_text(json.dumps({"format_version": 1, "datasets": {"toy": toy}}))
(folder / "provenance.json").write_text(json.dumps({"inputs": inputs}))
(folder / "explore.html").write_text("corpus text")
""",
}


def run(folder: Path, *command: str, **variables: str) -> str:
    environment = os.environ | ENVIRONMENT | variables
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def dvc(folder: Path, *arguments: str) -> None:
    """In this process, since starting DVC takes longer than the toy's stages."""
    with chdir(folder), catch_warnings(action="ignore", category=DeprecationWarning):
        parsed = parse_args(list(arguments))
        assert parsed.func(parsed).do_run() in (0, None)


def commit(folder: Path) -> None:
    run(folder, "git", "add", "--all")
    run(folder, "git", "commit", "--allow-empty", "--message", "Change")


def edit(file: Path, old: str, new: str) -> None:
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def build(folder: Path) -> Path:
    """Commit an empty start, tagged `empty`, and then the reproduced pipeline."""
    run(folder, "git", "init", "--initial-branch", "main")
    commit(folder)
    run(folder, "git", "tag", "empty")
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    dvc(folder, "init")
    dvc(folder, "repro")
    commit(folder)
    return folder
