"""An edit of params.yaml sets its value, and leaves every other line as it was."""

import stat
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from sentihop.core.errors import SentihopError
from sentihop.core.parameters import read_params
from sentihop.project.params_file import set_params
from tests.parameters import FIXED

TEXT = """\
# Top
hops: 3 # shared
active:
- a # first
# - b
- c

# Blocks
blocks:
  a: {x: 1}
  c:
    x: 'quoted'
    list:
    - 1

# Empty
own: {}
"""
EDITS = [
    ("hops", 7, "hops: 3", "hops: 7"),
    ("active", ["a", "c", "d"], "- c\n", "- c\n- d\n"),
    ("active", [], "active:\n- a # first\n# - b\n- c", "active: []"),
    ("blocks.c.list", [2, 3], "    - 1\n", "    - 2\n    - 3\n"),
    ("blocks.d", {"y": None, "z": {}}, "    - 1\n", "    - 1\n  d:\n    y: null\n    z: {}\n"),
    ("blocks.a.y", 2, "  a: {x: 1}\n", "  a:\n    x: 1\n    y: 2\n"),
    ("own.null.train", "a: #b", "own: {}", "own:\n  'null':\n    train: 'a: #b'"),
]


def indented(text):
    return "".join(f"  {line}" if "- " in line[:6] else line for line in text.splitlines(True))


LAYOUTS = {"as DVC": str, "indented lists": indented, "CRLF": lambda t: t.replace("\n", "\r\n")}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "params.yaml").write_text(TEXT)
    return tmp_path / "params.yaml"


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize(("key", "value", "old", "new"), EDITS)
def test_an_edit_changes_only_its_own_lines(path, layout, key, value, old, new):
    path.write_bytes(layout(TEXT).encode())
    set_params(path, {key: value})
    assert path.read_bytes().decode() == layout(TEXT.replace(old, new))


def test_every_value_of_the_real_file_can_be_set(path):
    def leaves(values, prefix=""):
        for key, value in values.items():
            if isinstance(value, dict) and value:
                yield from leaves(value, f"{prefix}{key}.")
            else:
                yield prefix + key, value

    real = FIXED
    path.write_bytes(real.read_bytes())
    values = dict(leaves(YAML(typ="safe").load(real)))
    changes = {key: ["é", key] for key in list(values)[::9]}
    set_params(path, changes)
    assert list(leaves(read_params(path))) == list((values | changes).items())
    assert path.read_text("utf-8").count("#") == real.read_text("utf-8").count("#")


def test_a_byte_order_mark_wide_characters_and_an_empty_value_shift_nothing(path):
    path.write_text("\ufeffa: é😀\nb: # none yet\nc:\n  d:\ne: 1\n", "utf-8")
    set_params(path, {"b": "x", "c.f": 2, "e": 3})
    assert path.read_text("utf-8") == "a: é😀\nb: x # none yet\nc:\n  d:\n  f: 2\ne: 3\n"


def test_a_failed_write_leaves_the_file_and_no_draft(path, monkeypatch):
    def full_disk(draft, text, *_, **__):
        draft.write_bytes(text[:10].encode())
        raise OSError

    monkeypatch.setattr(Path, "write_text", full_disk)
    with pytest.raises(OSError):
        set_params(path, {"hops": 7})
    assert [file.read_text() for file in path.parent.iterdir()] == [TEXT]


def test_a_link_and_the_permissions_are_kept(path):
    path.chmod(0o640)
    link = path.with_name("link.yaml")
    link.symlink_to(path)
    set_params(link, {"hops": 7})
    assert read_params(path)["hops"] == 7
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


def test_broken_yaml_is_named_by_its_line(path):
    path.write_text("hops: 3\nhops: 4\n")
    with pytest.raises(SentihopError, match=r"params\.yaml, line 2: found duplicate key"):
        set_params(path, {"hops": 7})
