from functools import partial

import numpy as np
import pyarrow as pa

from sentihop.core.records import TOKENS
from sentihop.models.memnet import FAMILY
from sentihop.report.gap import STEPS
from sentihop.studies.gap import (
    GapSettings,
    as_treebank,
    honest_steps,
    picked_on_test,
    study,
    without_unknown,
)
from sentihop.training.run import plans, train_run
from sentihop.vectors.table import VectorTable, word_keys
from tests.parameters import PARAMS
from tests.report.synthetic import corpus


def recut(change, text, words, start, end):
    row = {"text": text, "words": words.split(), "aspect_start": start, "aspect_end": end}
    (new,) = change(pa.Table.from_pylist([row], TOKENS)).to_pylist()
    return " ".join(new["words"]), " ".join(new["words"][new["aspect_start"] : new["aspect_end"]])


def test_the_treebank_keeps_hyphens_and_slashes_inside_words_but_never_across_an_aspect():
    text = "A state-of-the-art (on/off) Wi-Fi-card - nice"
    words = "a state - of - the - art ( on / off ) wi - fi - card - nice"
    expected = "a state-of-the-art -lrb- on/off -rrb- wi-fi - card - nice"
    assert recut(as_treebank, text, words, 13, 16) == (expected, "wi-fi")


def test_unknown_words_go_unless_they_are_all_of_the_aspect():
    drop = partial(without_unknown, known={"good", "pie"})
    assert recut(drop, "", "zz good xx pie yy", 2, 4) == ("good pie", "pie")
    assert recut(drop, "", "zz good xx pie yy", 2, 3) == ("good xx pie", "xx")


def test_the_test_set_picks_each_run_s_epoch_then_the_seed_and_then_the_hops():
    def run(*right):
        return np.array([np.arange(4) < count for count in right], int)

    by_hops = {7: [run(1, 2, 0), run(3, 1, 1)], 9: [run(0, 4, 2), run(1, 1, 1)]}
    picked = [(*which, sum(answers)) for *which, answers in picked_on_test(by_hops, 7, np.ones(4))]
    assert picked == [
        ("epoch_on_test", 7, 0, 2),
        ("epoch_on_test", 7, 1, 3),
        ("seed_on_test", 7, 1, 3),
        ("hops_on_test", 9, 0, 4),
    ]


def table(words):
    vectors = np.random.default_rng(0).normal(size=(len(words), 4)).astype(np.float32)
    return VectorTable.from_keys(word_keys(words), np.arange(len(words)), vectors)


def run_study(rows, monkeypatch):
    monkeypatch.setenv("SENTIHOP_WORKERS", "1")
    ours, papers = table(["the", "soup", "fine", "not"]), table(["the", "host"])
    steps = list(honest_steps(pa.Table.from_pylist(rows, TOKENS), ours, papers, epochs=2))
    settings = GapSettings(variants=[], hops=2, seeds=2, epochs=2, hop_counts=[1], vectors=None)
    return steps, study(steps, partial(plans, PARAMS, FAMILY, "memnet", 2), settings, "toy")


def test_the_study_starts_from_our_protocol_and_has_every_step_of_the_report(monkeypatch):
    steps, records = run_study(corpus(test=20), monkeypatch)
    assert list(dict.fromkeys(record["variant"] for record in records)) == list(STEPS)
    ours = train_run(steps[0].dataset, plans(PARAMS, FAMILY, "memnet", 1, hops=2)[0])
    assert records[0]["test_predictions"] == ours.row()["test_predictions"]
    assert [len(step.dataset.splits["train"].targets) for step in steps] == [30, 30] + [40] * 5
    assert set(steps[-1].dataset.splits["test"].inputs.sequences.words_of(1)) == {"the", "host"}


def test_other_test_labels_change_no_step_that_is_not_labelled_as_using_them(monkeypatch):
    rows = corpus(test=20)
    changed = [row | {"label": "neutral"} if row["split"] == "test" else row for row in rows]
    first, second = (
        [run for run in run_study(each, monkeypatch)[1] if not STEPS[run["variant"]].uses_test]
        for each in (rows, changed)
    )
    assert first == second
