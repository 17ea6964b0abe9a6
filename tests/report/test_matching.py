"""From the rows of a file to the test examples that they answer."""

import pytest

from sentihop.core.errors import SentihopError
from sentihop.core.records import Example
from sentihop.corpus.options import ReadOptions
from sentihop.report.compare.matching import Fate, Matcher
from sentihop.report.compare.predictions import read_predictions

TEXT = "The tea (green) isn't hot, but the tea’s cheap."
FIRST, SECOND = Example(TEXT, 4, 7), Example(TEXT, 35, 38)
TOKENS = "the {} -LRB- green -RRB- is n't hot , but the {} 's cheap ."
PLAIN = TOKENS.format("tea", "tea")


@pytest.fixture
def read(tmp_path):
    def read(content, name="in.tsv", column=None):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return read_predictions(tmp_path / name, ReadOptions(), column)

    return read


def matched(file, test, conflicts=()):
    matching = Matcher(test, conflicts).match(file.runs[None])
    lines = {fate: [guess.line for guess in own] for fate, own in matching.rows.items() if own}
    return [guess and guess.label for guess in matching.answers], lines


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", f"text\tstart\tend\tpred\n{TEXT}\t35\t38\tPositive\n{TEXT}\t4\t7\tnegative\n"),
        ("a.tsv", f"sentence\tterm\tpred\n{TEXT}\ttea\tnegative\n{TEXT}\tTea\tpositive\n"),
        (
            "a.tsv",
            f"text\taspect\tfrom\tpred\n{PLAIN}\ttea\t{PLAIN.rindex('tea')}\tpositive\n"
            f"{PLAIN}\ttea\t4\tnegative\n",
        ),
        (
            "a.tsv",
            f"text\taspect\tpred\n{TOKENS.format('tea', '$T$')}\ttea\tpositive\n"
            f"{TOKENS.format('$T$', 'tea')}\ttea\tnegative\n",
        ),
        (
            "a.seg",
            f"{TOKENS.format('tea', '$T$')}\ntea\n1\n{TOKENS.format('$T$', 'tea')}\ntea\n-1\n",
        ),
        (
            "a.jsonl",
            f'{{"text": "{TEXT}", "aspects": [{{"from": 35, "to": 38, "polarity": "positive"}}, '
            '{"from": 4, "to": 7, "polarity": "negative"}]}\n',
        ),
    ],
)
def test_each_occurrence_of_a_term_gets_its_own_answer(read, name, content):
    assert matched(read(content, name), [FIRST, SECOND])[0] == ["negative", "positive"]


def test_another_occurrence_of_the_term_is_not_the_example(read):
    file = read(f"text\taspect\tstart\tpred\n{TEXT}\ttea\t4\ta\n")
    assert matched(file, [SECOND]) == ([None], {Fate.UNMATCHED: [2]})
    assert matched(file, [SECOND], [FIRST]) == ([None], {Fate.CONFLICT: [2]})


def test_a_row_with_offsets_goes_before_one_without(read):
    file = read(f"text\taspect\tstart\tpred\n{TEXT}\ttea\t\ta\n{TEXT}\ttea\t4\tb\n")
    assert matched(file, [FIRST, SECOND])[0] == ["b", "a"]


def test_offsets_hold_behind_the_guard_against_formulas(read):
    text = "- tea or tea"
    file = read(f"text,aspect,start,pred\n'{text},tea,9,b\n'{text},tea,2,a\n", "a.csv")
    assert matched(file, [Example(text, 2, 5), Example(text, 9, 12)])[0] == ["a", "b"]


def test_every_row_has_one_fate(read):
    file = read("text\tpred\ngood .\ta\nGood!\tb\ngood .\ta\ngood .\tc\nother\ta\n\ta\n")
    answers, lines = matched(file, [Example("Good!"), Example("Good."), Example("Bad.")])
    assert answers == ["b", "a", None]
    assert lines == {
        Fate.MATCHED: [2, 3],
        Fate.DUPLICATE: [4],
        Fate.CONTRADICTING: [5],
        Fate.UNMATCHED: [6, 7],
    }


def test_a_repeated_example_takes_its_own_row_or_shares_one(read):
    twice = [Example("Fine."), Example("Fine.")]
    assert matched(read("text\tpred\nFine.\ta\nFine.\tb\n"), twice)[0] == ["a", "b"]
    assert matched(read("text\tpred\nFine.\ta\n"), twice)[0] == ["a", "a"]


@pytest.mark.parametrize(
    ("header", "column"),
    [
        ("label,prediction", "prediction"),
        ("Predicted Label,polarity", "Predicted Label"),
        ("y_true,y_pred", "y_pred"),
        ("gold_label,label", "label"),
        ("pred_prob,bert_pred", "bert_pred"),
    ],
)
def test_the_prediction_is_told_from_the_gold_label(read, header, column):
    assert read(f"text,{header}\nFine.,a,b\n", "a.csv").column == column


@pytest.mark.parametrize("header", ["label,sentiment", "pred,predicted_label", "gold,bert"])
def test_a_doubt_about_the_column_is_an_error(read, header):
    content = f"text,{header}\nFine.,a,b\n"
    with pytest.raises(SentihopError, match=r"a\.csv: .*--prediction-column"):
        read(content, "a.csv")
    assert read(content, "a.csv", header.split(",")[1]).runs[None][0].label == "b"


def test_a_row_without_its_seed_is_an_error(read):
    with pytest.raises(SentihopError, match="line 3: the column 'seed' is empty"):
        read("text,pred,seed\nFine.,a,1\nOdd.,a,\n", "a.csv")


@pytest.mark.parametrize(
    ("name", "content", "confidence"),
    [
        ("a.csv", "text;pred;confidence\nFine.;a;0,75\n", 0.75),
        ("a.csv", "text,pred,probability_b,probability_a\nFine.,a,0.25,0.75\n", 0.75),
        ("a.jsonl", '{"text": "Fine.", "label": "a", "probabilities": {"a": 0.75}}', 0.75),
        ("a.csv", "text,pred,confidence\nFine.,a,7.5\n", None),
    ],
)
def test_the_confidence_is_that_of_the_predicted_label(read, name, content, confidence):
    assert read(content, name).runs[None][0].confidence == confidence
