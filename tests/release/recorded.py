"""What a release recorded, and comparing with it."""

import json
import re
import runpy
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ADAPTED = "models/cafe/general"
REVIEW = "The soup was cold. The waiter was kind, and the screen is bright."


def of_release(version):
    return pytest.mark.parametrize("release", [version], indirect=True)


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_text("utf-8"))


def assert_same(now, then, tolerance=1e-4):
    """A later version may add keys."""
    if isinstance(then, dict):
        assert then.keys() <= now.keys(), now
        for key in then:
            assert_same(now[key], then[key], tolerance)
    elif isinstance(then, list):
        assert len(now) == len(then), now
        for pair in zip(now, then, strict=True):
            assert_same(*pair, tolerance)
    else:
        assert now == pytest.approx(then, abs=tolerance), f"{now!r} was {then!r}"


def assert_answers(model, then, tolerance=1e-4):
    asked = [(row["text"], row["aspect"]) for row in then["predictions"]]
    now = {"predictions": [answer.as_json() for answer in model.predict_many(asked)]}
    if "analysis" in then:
        now["analysis"] = [answer.as_json() for answer in model.analyze(REVIEW)]
    assert_same(now, then, tolerance)


def examples_of(release):
    return re.findall(r"```py\n(.*?)```", (release / "examples.txt").read_text("utf-8"), re.DOTALL)


def run_example(code, **given):
    Path("example.py").write_text(code, "utf-8")
    return runpy.run_path("example.py", given)
