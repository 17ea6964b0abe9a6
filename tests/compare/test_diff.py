import json
from dataclasses import replace

import numpy as np
import pytest
from markdown_it import MarkdownIt

from sentihop.compare.diff import Revision, diff_as_json, diff_revisions
from sentihop.compare.diff_page import diff_as_markdown
from sentihop.scoring.simulation import Population


def draw(drop, runs=5):
    """The old side is the same whatever the drop."""
    return Population(1000, 600, 75, 9, 0.5).draw(np.random.default_rng(0), runs, drop)


OLD, RESEEDED = draw(0)
WORSE, BETTER = draw(8)[1], draw(-8)[1]


def diff(old, new, old_params=None, new_params=None, dataset="laptop"):
    base, head = (
        Revision(name, params, None if rows is None else {dataset: rows}, "reports/outcomes.json")
        for name, params, rows in (("main", old_params, old), ("workspace", new_params, new))
    )
    return diff_revisions(base, head)


def rows_of(result):
    return {row["row"]: row for row in json.loads(diff_as_json(result))["rows"]}


def test_each_kind_of_row_is_told_apart():
    result = diff(
        dict.fromkeys(["same", "down", "up", "reseeded", "gone"], OLD),
        {"same": OLD, "down": WORSE, "up": BETTER, "reseeded": RESEEDED, "fresh": OLD},
    )
    rows = rows_of(result)
    assert {name: row.get("verdict", row["status"]) for name, row in rows.items()} == {
        "same": "unchanged",
        "down": "worse",
        "up": "better",
        "reseeded": "within noise",
        "fresh": "added",
        "gone": "removed",
    }
    assert rows["down"]["new"] == pytest.approx(100 * WORSE.correct.mean())
    assert rows["down"]["low"] < -8 < rows["down"]["high"] < 0
    shown, folded = diff_as_markdown(result).split("<details>")
    assert "1 row worse, 1 row better, 1 row within noise, 1 row added, 1 row removed" in shown
    assert all(f"`{name}`" in shown for name in rows if name != "same")
    assert "`same`" in folded and "`same`" not in shown


def test_unchanged_rows_and_sweep_rows_do_not_dilute_a_headline_verdict():
    sweep = [f"hops/memnet/hops={hops}" for hops in range(1, 10)]
    alone = diff({"memnet": OLD}, {"memnet": WORSE})
    among = diff(
        dict.fromkeys(["memnet", "svm", *sweep], OLD),
        {"memnet": WORSE, "svm": OLD} | dict.fromkeys(sweep, RESEEDED),
    )
    assert rows_of(among)["memnet"] == rows_of(alone)["memnet"]
    assert rows_of(among)[sweep[0]]["confidence"] == pytest.approx(1 - 0.05 / 9)
    assert "<details><summary>9 sweep rows changed, 0 beyond noise" in diff_as_markdown(among)


def test_a_drop_in_a_sweep_is_unfolded_and_is_a_regression():
    result = diff({"hops/memnet/hops=1": OLD}, {"hops/memnet/hops=1": WORSE})
    assert "<details open>" in diff_as_markdown(result)
    assert json.loads(diff_as_json(result))["regression"]


def test_another_test_set_gives_no_verdict():
    result = diff({"memnet": OLD}, {"memnet": replace(WORSE, test_hash="other")})
    assert "test set of `laptop` differs, so its scores are not comp" in diff_as_markdown(result)
    assert not json.loads(diff_as_json(result))["regression"]


def test_a_base_without_reports_is_said_to_be_one():
    page = diff_as_markdown(diff(None, {"memnet": OLD}))
    assert "The base, `main`, has no reports" in page
    assert f"{OLD.accuracy:.2f}" in page


def test_a_single_run_is_marked():
    old, new = draw(3, runs=1)
    assert "taken to be deterministic" in diff_as_markdown(diff({"svm": old}, {"svm": new}))
    assert "†" not in diff_as_markdown(diff({"svm": OLD}, {"svm": WORSE}))


def test_parameters_are_compared_key_by_key_and_by_type():
    old = {"hops": 3, "cnn": {"dropout": 0.5, "widths": [3, 4]}, "sweeps": 1, "gone": None}
    new = {"hops": 3, "cnn": {"dropout": 0.5, "widths": [3]}, "sweeps": True}
    result = diff({"svm": OLD}, {"svm": OLD}, old, new)
    assert json.loads(diff_as_json(result))["parameters"] == {
        "cnn.widths": {"old": [3, 4], "new": [3]},
        "sweeps": {"old": 1, "new": True},
        "gone": {"old": None},
    }
    assert "**No score changed.** `sentihop check`" in diff_as_markdown(result)


@pytest.mark.parametrize(
    "text", ["a|b", "<img src=x>", "`a` ``b``", "[a](b) @c", "a\n\n# b", "</details>", "a\x1b[2J"]
)
def test_users_text_stays_text(text):
    def render(name):
        old, new = {"svm": OLD, "lstm": OLD}, {"svm": WORSE, "lstm": OLD}
        return diff_as_markdown(diff(old, new, {name: 1}, {name: name}, dataset=name))

    def structure(page):
        tokens = MarkdownIt("commonmark").enable("table").parse(page)
        return [(token.type, [part.type for part in token.children or []]) for token in tokens]

    assert structure(render(text)) == structure(render("plain"))
    assert "\x1b" not in render(text)
