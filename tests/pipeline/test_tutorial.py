"""The commands of docs/tutorial.md, run as they stand, print what it shows."""

import re
import shutil
import subprocess
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
# What depends on the vectors: a percentage, a decimal, a bar of signs or a predicted label.
RESULT = re.compile(r"[-+]?\d+\.\d+%?( [-+]+)?|negative|neutral|positive")


def outline(line):
    return " ".join(RESULT.sub("_", line).split())


def test_the_tutorial(tmp_path, warm):
    page = (DOCS / "tutorial.md").read_text("utf-8")
    script, shown = (
        "".join(re.findall(f"```{kind}\n(.*?)```", page, re.DOTALL)) for kind in ("sh", "text")
    )
    quick = re.search(r"give `init` the options `(.+?)`", page)[1]
    script = script.replace("sentihop init", f"sentihop init {quick}")
    (tmp_path / "checkout/docs").mkdir(parents=True)
    shutil.copy(DOCS / "reviews.csv", tmp_path / "checkout/docs")

    done = subprocess.run(
        ["bash", "-e", "-c", script], cwd=tmp_path / "checkout", capture_output=True, text=True
    )

    assert done.returncode == 0, done.stderr
    assert "The best variant on validation is memnet_loc2" in done.stdout
    printed = map(outline, done.stdout.splitlines())  # an iterator, so the order counts too
    for line in shown.splitlines():
        assert line == "..." or outline(line) in printed, line
