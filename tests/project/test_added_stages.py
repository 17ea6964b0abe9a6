"""Added stages are told from every other edit by the hash of the file as it was copied."""

import pytest

from sentihop.project.added_stages import added_stages, with_stages
from sentihop.project.copy import content_hash

OLD = """\
stages:
  a: &a
    cmd: a

  # About b
  b:
    cmd: b

# Plots
plots: []
"""
NEW = OLD.replace("cmd: b", "cmd: c")
MINE = "  mine:\n    <<: *a\n"


def added(text):
    return added_stages(text, NEW, content_hash(OLD.encode()))


@pytest.mark.parametrize("line", [3, 4, 5, 7, 8, 9])
@pytest.mark.parametrize("before", ["", "\n", "\n\n  # Mine\n"])
@pytest.mark.parametrize("after", ["", "\n", "\n  '2nd':\n    cmd: |\n      x\n\n      y\n\n"])
def test_they_are_found_wherever_and_however_they_were_typed(line, before, after):
    lines, typed = OLD.splitlines(keepends=True), before + MINE + after
    stages = added("".join([*lines[:line], typed, *lines[line:]]))
    assert stages == typed.strip("\n") + "\n"
    assert with_stages(NEW, stages) == NEW.replace("cmd: c\n", f"cmd: c\n\n{stages}")


@pytest.mark.parametrize(
    ("old", "new"), [("cmd: a", "cmd: x"), ("# Plots", "# Mine"), ("[]", "[x]"), ("[]", "[")]
)
def test_any_other_edit_is_left_to_the_user(old, new):
    assert added(OLD.replace(old, new)) is None
    assert added(OLD.replace(old, new).replace("  # About", f"{MINE}  # About")) is None


def test_a_stage_whose_template_is_gone_is_not_carried():
    assert with_stages(NEW.replace(" &a", ""), MINE) is None
