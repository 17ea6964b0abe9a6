import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sentihop.core.errors import SentihopError
from sentihop.corpus.options import SplitSettings
from sentihop.corpus.split import drop_conflict, split


def table(rows):
    return pd.DataFrame(rows, columns=["split", "text", "label"])


def labelled(name="train", **counts):
    return [(name, f"{name} {label} {i}", label) for label, n in counts.items() for i in range(n)]


def run(rows, unlabelled=(), seed=0, validation=0.2, test=0.2):
    sentences = table([*rows, *(("train", text, None) for text in unlabelled)])[["split", "text"]]
    return split(table(rows), sentences, SplitSettings(validation=validation, test=test, seed=seed))


def counts(examples):
    return examples.groupby(["label", "split"]).size().unstack().to_dict("index")


def places(examples):
    return dict(zip(examples["text"], examples["split"], strict=True))


def test_each_label_is_split_by_the_shares():
    examples, _ = run(labelled(a=100, b=20), validation=0.1, test=0.25)
    assert counts(examples) == {
        "a": {"train": 65, "validation": 10, "test": 25},
        "b": {"train": 13, "validation": 2, "test": 5},
    }


def test_a_rare_label_reaches_every_split_even_beside_a_common_one():
    beside = [("train", f"train rare {i}", "a") for i in range(3)]
    examples, _ = run(labelled(a=50, rare=3) + beside, validation=0.01, test=0.01)
    assert counts(examples)["rare"] == {"train": 1, "validation": 1, "test": 1}


@pytest.mark.parametrize("seed", range(6))
def test_a_label_whose_texts_are_all_drawn_for_a_rarer_one_stays_in_training(seed):
    beside = [("train", f"train a {i % 3}", "b") for i in range(11)]
    examples, _ = run(labelled(a=10) + beside, seed=seed, validation=0.5, test=0.4)
    assert set(examples["label"][examples["split"] == "train"]) == {"a", "b"}


@pytest.mark.parametrize("own", [["test"], ["validation", "test"]])
def test_a_split_that_a_file_gives_is_kept_as_it_is(own):
    rows = labelled(a=10, b=10) + [row for name in own for row in labelled(name, a=1, b=2)]
    rows += [("test", f"train a {i}", "a") for i in range(10)]  # shared with training, and kept
    examples, _ = run(rows)
    assert examples[["text", "label"]].equals(table(rows)[["text", "label"]])
    assert examples["split"][20:].tolist() == [name for name, *_ in rows[20:]]
    moved = {"train": 20} if "validation" in own else {"train": 16, "validation": 4}
    assert examples["split"][:20].value_counts().to_dict() == moved


def test_texts_without_aspects_are_split_too_and_both_tables_agree():
    examples, sentences = run(labelled(a=10, b=10), [f"plain {i}" for i in range(10)])
    assert places(examples).items() <= places(sentences).items()
    plain = sentences["split"][20:].value_counts().to_dict()
    assert plain == {"train": 6, "validation": 2, "test": 2}


def test_the_split_depends_on_the_seed_and_not_on_the_order_or_the_test_labels():
    rows = labelled(a=30, b=30) + [("train", f"train a {i}", "b") for i in range(9)]
    first = places(run(rows + labelled("test", a=9))[0])
    relabelled = [(name, text, "b") for name, text, _ in labelled("test", a=9)]
    assert places(run((rows + relabelled)[::-1])[0]) == first
    assert places(run(rows + labelled("test", a=9), seed=1)[0]) != first


SPELLINGS = st.sampled_from(["text {}", "Text {}", " TEXT \t{}\n"])
ROWS = st.lists(st.tuples(st.integers(0, 9), SPELLINGS, st.sampled_from("abc")), min_size=14)


@pytest.mark.slow
@settings(derandomize=True, database=None, deadline=None, max_examples=30)
@given(ROWS, st.integers(0, 99))
def test_no_two_splits_share_a_text_and_training_keeps_every_label(rows, seed):
    texts = {label: {i for i, _, own in rows if own == label} for *_, label in rows}
    assume(len(texts) > 1 and min(map(len, texts.values())) >= 3)
    spelled = [("train", spelling.format(i), label) for i, spelling, label in rows]
    examples, _ = run(spelled, seed=seed, validation=0.4, test=0.4)
    assert set(examples["split"].groupby([i for i, *_ in rows]).nunique()) == {1}
    assert set(examples["label"][examples["split"] == "train"]) == set(texts)
    assert set(examples["split"]) == {"train", "validation", "test"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (labelled(a=9), r"labels \['a'\], and a model needs at least two"),
        (labelled(a=9, b=2), "'b' is on 2 of the training file's texts, and needs at least 3.*Add"),
        (labelled(a=9, b=1) * 3, "'b' is on 1 of"),
        (labelled(a=9, b=9) + labelled("test", c=5), "'c' is on 0 of .* at least 2"),
    ],
)
def test_too_few_examples_are_an_error_that_names_the_label(rows, message):
    with pytest.raises(SentihopError, match=message):
        run(rows)


def test_conflict_examples_are_dropped_and_counted_by_split():
    kept, dropped = drop_conflict(table(labelled(a=2, conflict=3, b=1) + labelled("test", a=1)))
    assert kept["label"].tolist() == ["a", "a", "b", "a"]
    assert dropped == {"train": 3, "test": 0}


def test_a_single_neutral_text_stays_for_training():
    examples, _ = run(labelled(negative=9, positive=9, neutral=1))
    assert examples.query("label == 'neutral'")["split"].tolist() == ["train"]
