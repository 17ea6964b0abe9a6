"""The stages of `general` take hours, so no test runs them through DVC."""

import re
from pathlib import Path

import grimp
import pytest

from sentihop.core.parameters import read_params

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("sentihop", cache_dir=None)


@pytest.fixture(scope="module")
def stages():
    return read_params(ROOT / "optional/dvc.yaml")["stages"]


def test_all_code_that_the_optional_stages_depend_on_exists(stages):
    deps = {dep for stage in stages.values() for dep in stage.get("deps", [])}
    code = [dep for dep in deps if dep.startswith(("src", "stages", "optional"))]
    assert len(code) > 30
    assert [dep for dep in code if not (ROOT / dep).exists()] == []


@pytest.mark.parametrize("name", ["opinions", "train_general", "ship_general", "adapt", "curve"])
def test_a_stage_depends_on_every_module_of_reviews_that_it_imports(graph, stages, name):
    script = (ROOT / f"optional/stages/{name}.py").read_text("utf-8")
    direct = set(re.findall(r"^from (sentihop\.reviews\S*) import", script, re.MULTILINE))
    imported = direct.union(*map(graph.find_upstream_modules, direct))
    files = [Path("src", *m.split(".")).with_suffix(".py") for m in imported if ".reviews." in m]
    files = [file for file in files if (ROOT / file).is_file()]
    assert files
    assert [f for f in files if not any(map(f.is_relative_to, stages[name]["deps"]))] == []
