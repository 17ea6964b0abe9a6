import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sentihop
from sentihop import SentihopError
from sentihop.formats import cells, limits, terms
from sentihop.predict import queries
from sentihop.text.tokenizer import LONGEST_RUN
from tests.predict.bundles import TEXT, saved


def test_an_aspect_is_a_term_in_any_case_or_its_offsets(model):
    prediction = model.predict(TEXT, " Service ")
    assert (prediction.aspect, prediction.start, prediction.end) == ("service", 19, 26)
    assert prediction == model.predict(TEXT, (19, 26)) == model.predict(TEXT, (np.int64(19), 26))
    assert sum(prediction.probabilities.values()) == pytest.approx(1)


def test_accents_read_the_same_composed_or_not(model):
    words = model.explain("A fine cafe\u0301. Good tea", "tea").words
    assert words == ["a", "fine", "caf\u00e9", ".", "good", "tea"]


def test_a_term_that_occurs_twice_is_reported_with_its_offsets(model):
    with pytest.raises(SentihopError, match=r"more than once.*--span 5:8 or --span 14:17"):
        model.predict("Good tea, bad tea", "tea")


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        (("", "tea"), cells.NO_TEXT),
        ((" \n\t", "tea"), cells.NO_TEXT),
        ((None, "tea"), cells.NO_TEXT),
        ((float("nan"), "tea"), cells.NO_TEXT),
        (("tea \ud83d", "tea"), cells.HALF_CHARACTER),
        (("tea" + " " * limits.TEXT_CHARACTERS, "tea"), cells.TOO_LONG),
        (("Good tea", " "), terms.NO_ASPECT),
        (("Good steak", "tea"), terms.NOT_FOUND),
        (("tea, tea", "tea"), terms.REPEATED),
        (("Good tea", (4, 5)), terms.BAD_OFFSETS),
        (("Good tea", (5, 9)), terms.BAD_OFFSETS),
        (("Good tea", (-3, 8)), terms.BAD_OFFSETS),
        (("Good tea", None), queries.NEEDS_ASPECT),
    ],
)
def test_what_cannot_be_scored_has_a_reason_among_many_and_raises_alone(model, query, reason):
    first, unscored, last = model.predict_many([(TEXT, "food"), query, (TEXT, "service")])
    assert (first.aspect, last.aspect) == ("food", "service")
    assert (unscored.label, unscored.probabilities, unscored.reason) == (None, None, reason)
    for call in (model.predict, model.explain, lambda *pair: model.probabilities([pair])):
        with pytest.raises(SentihopError, match=reason):
            call(*query)


@pytest.mark.parametrize(
    "examples",
    [TEXT, pd.DataFrame({"text": [TEXT]}), [{"text": TEXT}], [(TEXT, 3)], [(TEXT, "food", "x")]],
)
def test_examples_of_another_shape_are_a_type_error(model, examples):
    with pytest.raises(TypeError, match="pair"):
        model.predict_many(examples)


def test_no_examples_give_no_predictions(model):
    assert model.predict_many([]) == []
    assert model.probabilities([]).shape == (0, 3)


def test_batches_change_neither_order_nor_answers(model, monkeypatch):
    pairs = [(f"{'very ' * n}good food", "food" if n % 3 else "tea") for n in range(10)]
    together = model.predict_many(pairs)
    monkeypatch.setattr(queries, "BATCH_EXAMPLES", 2)
    for one, other in zip(together, model.predict_many(iter(pairs)), strict=True):
        assert (one.text, one.reason) == (other.text, other.reason)
        assert one.probabilities == pytest.approx(other.probabilities, abs=1e-5)


def test_long_texts_make_short_batches():
    texts = ["a" * (queries.BATCH_CHARACTERS // 2)] * 5
    assert [len(batch) for batch in queries.batches(texts, str)] == [2, 2, 1]


def test_the_last_sentence_of_a_long_review_is_judged_as_if_alone(model):
    last = "The service was dreadful."
    alone = model.predict(last, "service")
    inside = model.predict("We loved the great food. " * 400 + last, "service")
    assert (inside.narrowed, alone.narrowed) == (True, False)
    assert inside.probabilities == pytest.approx(alone.probabilities)


def test_spacy_never_meets_a_long_unbroken_run(model, monkeypatch):
    tokenizer, lengths = model.scorer.tokenizer, []
    spacy = tokenizer.spacy
    monkeypatch.setattr(tokenizer, "spacy", lambda text: lengths.append(len(text)) or spacy(text))
    assert model.predict("Good tea " + "(" * 2000, "tea").label in model.labels
    assert max(lengths) == LONGEST_RUN


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.text("aİΣ.'-😀 \n\u00a0\u200b", min_size=1, max_size=20), st.data())
def test_any_span_that_is_not_blank_is_read_as_exactly_its_characters(model, text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    if text[start:end].isspace():
        assert model.predict_many([(text, (start, end))])[0].label is None
        return
    explanation = model.explain(text, (start, end))
    read = "".join(explanation.words[at] for at in explanation.aspect_words)
    assert read.casefold() == "".join(text[start:end].split()).casefold()
    assert sum(explanation.prediction.probabilities.values()) == pytest.approx(1)


@pytest.mark.slow
def test_a_sentence_model_reads_a_long_text_whole_and_takes_no_aspect(tmp_path):
    model = sentihop.load(saved("cnn_glove", tmp_path))
    assert len(model.explain("a fine film . " * 500).words) == 2000
    assert model.predict_many([TEXT])[0].as_json()["aspect"] is None
    with pytest.raises(SentihopError, match=r"judges whole texts.*Leave it out"):
        model.predict(TEXT, "food")
