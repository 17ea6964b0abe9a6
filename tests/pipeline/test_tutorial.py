"""The commands of docs/tutorial.md, run as they stand, print what it shows."""

import re
import shutil
import subprocess
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
# What depends on the vectors, or on how a processor rounds: a figure or a predicted label.
RESULT = re.compile(r"\d+(\.\d+)?|negative|neutral|positive")


def outline(line):
    return " ".join(RESULT.sub("_", line).split())


def test_the_tutorial(tmp_path, warm, general):
    page = (DOCS / "tutorial.md").read_text("utf-8")
    script, shown = (
        "".join(re.findall(f"```{kind}\n(.*?)```", page, re.DOTALL)) for kind in ("sh", "text")
    )
    quick = re.search(r"give `init` the options `(.+?)`", page)[1]
    script = script.replace("sentihop init study", f"sentihop init study {quick}")
    for name in re.findall(r"\]\((\w+\.csv)\)", page):
        shutil.copy(DOCS / name, tmp_path)

    done = subprocess.run(
        ["bash", "-e", "-c", script], cwd=tmp_path, capture_output=True, text=True
    )

    assert done.returncode == 0, done.stderr
    assert "The best variant on validation is memnet_loc2" in done.stdout
    printed = map(outline, done.stdout.splitlines())  # an iterator, so the order counts too
    for line in shown.splitlines():
        assert line == "..." or outline(line) in printed, line
