"""The model: what it reads, what it learns, and the fast path against the readable one."""

import json
import shutil
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

import sentihop
from sentihop.core.records import Opinion
from sentihop.models.base.family import all_variants
from sentihop.predict.explanation import explanation_page
from sentihop.predict.terminal import describe_predictions
from sentihop.reviews.model import base_model
from sentihop.reviews.model.bundles import open_bundle
from sentihop.reviews.model.embedding import Embedder, _in_transformers
from sentihop.reviews.model.fast_base import open_cutter
from sentihop.reviews.model.fast_heads import FastHeads
from sentihop.reviews.model.fast_reader import FastReader, open_reader
from sentihop.reviews.model.heads import Heads
from sentihop.reviews.model.network import Adapted, PlainReader
from sentihop.reviews.model.pattern_tokenizer import PatternTokenizer
from sentihop.reviews.model.plain_writing import plainly
from sentihop.reviews.model.windows import WORD
from sentihop.reviews.training.fitting.patterns import made_up
from sentihop.reviews.training.fitting.tuning import OpinionSplits, fit, label_weights
from tests.reviews.model.reviews import lessons, plan, reviews

pytestmark = pytest.mark.slow
TEXT = "The staff was slow. very great"


def triplets(found):
    return [(one.aspect, one.opinion, one.label) for one in found]


def test_it_learns_opinions_with_and_without_an_aspect(run, bundle):
    assert run.validation.triplet_f1 > 95
    model = sentihop.load(bundle)
    found = model.analyze(TEXT)
    assert triplets(found) == [("staff", "slow", "negative"), (None, "great", "positive")]
    assert found[1].as_json() | {"probabilities": None} == {
        **dict.fromkeys(("aspect", "start", "end", "probabilities")),
        **{"text": TEXT, "label": "positive"},
        **{"opinion": "great", "opinion_start": 25, "opinion_end": 30, "is_request": False},
    }
    assert sum(found[0].probabilities.values()) == pytest.approx(1)
    escaped = "The staff was &#115;low. very great"  # the offsets of what follows it move
    assert [model.predict(escaped, span).label for span in ((14, 23), (30, 35))] == [
        "negative",
        "positive",
    ]
    assert model.analyze("") == []


def test_a_long_review_is_read_to_its_end(bundle):
    text = "The food was good. " * 60 + "The screen was bad."
    model = sentihop.load(bundle)
    assert max(one.opinion_end for one in model.analyze(text)) > len(text) - 100
    assert not model.predict(text, "screen").narrowed


def test_a_review_is_judged_alike_alone_and_among_others(bundle):
    model, texts = sentihop.load(bundle), list(reviews())[:9]
    assert model.analyze_many(texts) == [model.analyze(text) for text in texts]


def test_an_export_opens_and_says_the_same(bundle, tmp_path):
    (model := sentihop.load(bundle)).export(tmp_path / "copy", extractor=True)
    assert sentihop.load(tmp_path / "copy").analyze(TEXT) == model.analyze(TEXT)


def test_an_explanation_has_the_words_and_neither_attention_nor_shares(bundle):
    model = sentihop.load(bundle)
    explanation = model.explain(TEXT, "staff")
    assert explanation.prediction == model.predict(TEXT, "staff")
    assert [explanation.words[at] for at in explanation.aspect_words] == ["staff"]
    assert (explanation.attention, explanation.shares) == (None, None)
    assert explanation.unknown_words == []
    assert "general has no attention." in explanation_page(explanation)


def test_it_is_no_variant_of_the_study(bundle):
    assert "general" not in all_variants()
    assert open_bundle(bundle).config.variant == open_bundle("general").config.variant == "general"


def test_the_fast_reader_gives_the_readable_ones_states(run, bert):
    fast, plain = open_reader(run.model, bert), PlainReader(run.model)
    assert isinstance(fast, FastReader)
    text = "The food was good and not slow. " * 20
    windows = plain.cutter.windows(text)
    assert [w.ids for w in fast.cutter.windows(text)] == [w.ids for w in windows]
    ours, theirs = (
        torch.cat(list(r.read(windows, lambda _, x: torch.tensor(x)))) for r in (fast, plain)
    )
    assert torch.cosine_similarity(ours, theirs).mean() > 0.98


@pytest.mark.parametrize(("words", "opinions", "aspects"), [(1, 1, 1), (7, 3, 0), (90, 40, 30)])
def test_the_fast_heads_give_the_readable_ones_scores(words, opinions, aspects):
    torch.manual_seed(0)
    heads, states = Heads(16).requires_grad_(False), torch.randn(words, 16)
    torch.nn.init.normal_(heads.widths)
    fast = FastHeads({name: weight.numpy() for name, weight in heads.named_parameters()})
    plain, ours = heads.spans(states), fast.spans(states.numpy())
    rows, columns = (torch.randint(len(plain.first), (count,)) for count in (opinions, aspects))
    asked = rows, columns, torch.arange(words) // 9
    bounds = states, plain.first[rows], plain.last[rows]
    for found, expected in (
        (np.exp(ours.log_odds), plain.logits.sigmoid()),
        (fast.links(ours, *map(np.asarray, asked)), heads.links(plain, *asked)),
        (fast.labels(*map(np.asarray, bounds)), heads.labels(*bounds)),
    ):
        np.testing.assert_allclose(found, expected, rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize(
    "parted",
    [
        "Dr. Li came at 9 p.m. on Jan. 3, e.g. late.|It cost $3.50 in the U. S. then!|Bad",
        "See https://a.b/c?d=e.f or shop.com today.|I wasn’t sure... so no.|Room no. 5 (nice.)|Ok",
        "Das war z.B. gut.|很好。|不好",
    ],
)
def test_a_quoted_sentence_does_not_end_at_every_stop(parted):
    sentences = PatternTokenizer("en").sentences(parted.replace("|", " "))
    assert [sentence.text for sentence in sentences] == parted.split("|")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(text=st.text("aBİ1. !\n'’e\u0301:/w", max_size=60))
def test_the_sentences_hold_all_of_a_text(text):
    sentences = PatternTokenizer("en").sentences(text)
    assert "".join("".join(sentence.text for sentence in sentences).split()) == "".join(
        text.split()
    )


def test_embeddings_are_the_bases_mean_states(bert):
    phrases, (cutter, layers) = ["food", "very slow staff", "staff", ""], _in_transformers(bert)
    vectors = Embedder(bert)(phrases)
    for phrase, vector in zip(phrases[:3], vectors, strict=False):
        mean = layers([cutter.windows(phrase)[0].ids])[0].mean(axis=0)
        assert vector @ mean / np.linalg.norm(mean) > 0.99


def test_a_seed_gives_the_same_weights_on_a_base_that_is_no_bert(tiny_encoder):
    plans = [plan(tiny_encoder, seed, epochs=1) for seed in (0, 0, 1)]
    first, again, other = (fit(OpinionSplits(lessons(), {}), planned)[0] for planned in plans)
    assert all(np.array_equal(first.weights[key], again.weights[key]) for key in first.weights)
    assert not np.array_equal(first.weights["kinds.weight"], other.weights["kinds.weight"])
    assert isinstance(open_reader(first, tiny_encoder), PlainReader)


def test_a_merged_adapter_does_what_the_adapter_did():
    torch.manual_seed(0)
    layer, states = Adapted(torch.nn.Linear(5, 3), 2), torch.randn(2, 4, 5)
    torch.nn.init.normal_(layer.up), torch.nn.init.normal_(layer.shift)
    before = layer(states)
    assert torch.allclose(layer.merged()(states), before, atol=1e-5)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(text=st.text("ab. !\n'é", max_size=400))
def test_windows_hold_every_word_once(bert, text):
    windows = open_cutter(bert).windows(text)
    spans = [span for w in windows for span in zip(w.starts, w.ends, strict=True)]
    assert spans == [match.span() for match in WORD.finditer(text)]
    assert all(w.firsts.max() < len(w.ids) <= 64 for w in windows)


def test_vowel_signs_stay_in_their_word_and_other_scripts_have_their_stops(bert):
    text = "खराब है। food。good"
    (window,) = open_cutter(bert).windows(text)
    words = [text[start:end] for start, end in zip(window.starts, window.ends, strict=True)]
    assert words == ["खराब", "है", "।", "food", "。", "good"]
    assert window.stops.tolist() == [0, 0, 0, 1, 1, 2]


def test_a_request_is_never_praise_and_a_model_without_that_head_finds_none(run, bert):
    def found(weights):
        (opinions,) = FastReader(replace(run.model, weights=weights), bert).find([TEXT])
        return [(one.is_request, one.label == "positive") for one in opinions]

    weights = {name: w for name, w in run.model.weights.items() if "asking" not in name}
    assert found(weights) == [(False, False), (False, True)]
    assert set(found(weights | {"asking.bias": np.array([9.0])})) == {(True, False)}


def test_a_window_ends_with_a_sentence(bert):
    text = "The food was very good. " * 30
    windows = open_cutter(bert).windows(text)
    assert len(windows) > 1
    assert {text[window.ends[-1] - 1] for window in windows} == {"."}


def test_balanced_labels_weigh_the_same_in_all():
    opinions = [Opinion("", label="positive")] * 79 + [Opinion("", label="negative")] * 19
    negative, _, positive = label_weights(opinions, 1)
    assert negative * 20 == pytest.approx(positive * 80)
    assert label_weights(opinions, 0) == pytest.approx([1, 1, 1])


def test_made_up_texts_have_their_spans_and_labels_right():
    given = [one for own in reviews().values() for one in own]
    made = [one for own in made_up(given, 200, Random(0)) for one in own.opinions]
    assert {one.aspect for one in made} == {"food", "staff", "screen"}
    label_of = {one.words: one.label for one in made}
    assert (label_of["not bad"], label_of["not good"]) == ("positive", "negative")
    assert (label_of["Pros"], label_of["Cons"]) == ("positive", "negative")
    assert list(made_up(given[:1], 5, Random(0))) == []


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("It wasn&#39;t good", "It wasn't good"),
        ("The pizza 🤮🤮", "The pizza  awful "),
        ("Bed 👍🏽 view 🏔️", "Bed  great.  view   "),
        ("Late :( again", "Late  awful.  again"),
        ("Pros\r\n- light<br>Cheap", "Pros.\n- light.\n\nCheap"),
        ("a line that is\nwrapped", "a line that is\nwrapped"),
        ("Half \ud83d a pair", "Half   a pair"),
    ],
)
def test_typed_text_is_read_as_plain_sentences(typed, read):
    written = plainly(typed)
    assert written.text == read
    last = typed.replace(">", " ").split()[-1]
    span = len(typed) - len(last), len(typed)
    assert written.as_written(*written.as_read(*span)) == span


def test_offline_the_error_gives_the_remedy():
    with pytest.raises(sentihop.SentihopError) as error:
        base_model.base_folder(f"nobody/nothing@{'0' * 40}")
    for part in ("SENTIHOP_OFFLINE", "hf download nobody/nothing", "SENTIHOP_BASE"):
        assert part in str(error.value)


def test_another_base_than_the_models_is_refused(bundle, bert, tmp_path, monkeypatch):
    other = shutil.copytree(bert, tmp_path / "other")
    config = json.loads((other / "config.json").read_text())
    (other / "config.json").write_text(json.dumps(config | {"layer_norm_eps": 0.1}))
    monkeypatch.setenv("SENTIHOP_BASE", str(other))
    with pytest.raises(sentihop.SentihopError, match="which is not bert@"):
        sentihop.load(bundle)
    with pytest.raises(sentihop.SentihopError, match="which is not sentence-transformers/"):
        base_model.base_folder(next(iter(base_model.KNOWN_BASES)))
    monkeypatch.delenv("SENTIHOP_BASE")
    with pytest.raises(sentihop.SentihopError, match="Set SENTIHOP_BASE"):
        sentihop.load(bundle)


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_a_gpu_that_is_not_there_is_an_error(bundle):
    with pytest.raises(sentihop.SentihopError, match="finds no CUDA GPU"):
        sentihop.load(bundle, device="cuda")


def test_the_terminal_shows_the_opinion_words(bundle):
    lines = describe_predictions(sentihop.load(bundle).analyze(TEXT)).splitlines()
    assert [line.split()[:3] for line in lines] == [
        ["staff", '"slow"', "negative"],
        ["-", '"great"', "positive"],
    ]
