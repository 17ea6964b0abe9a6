"""What a marked text teaches, before and after it is cut and joined with others."""

from collections import Counter
from random import Random

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from sentihop.core.records import Opinion
from sentihop.reviews.model.decoding import Found
from sentihop.reviews.model.heads import Heads
from sentihop.reviews.model.scores import sentence_spans
from sentihop.reviews.model.span_layout import OPINION, WIDEST
from sentihop.reviews.model.windows import WORD, Window
from sentihop.reviews.training.adapting.few_labels import with_requests
from sentihop.reviews.training.fitting.lessons import partial_lessons, thorough_lessons
from sentihop.reviews.training.fitting.loss import loss_of, marked_windows
from sentihop.reviews.training.fitting.markup import lesson_of
from sentihop.reviews.training.fitting.mixture import written_lessons
from sentihop.reviews.training.fitting.remixing import passages_of, remixed
from sentihop.reviews.training.scoring.behaviour import read_cases
from sentihop.text.cleaning import text_key


def lesson(line, read=partial_lessons, language="en"):
    text, opinions, *_ = lesson_of(line)
    (made,) = read({text: opinions}, language)
    return made


def marks(made):
    return [(opinion.aspect, opinion.words, opinion.label) for opinion in made.opinions]


def doubted(made):
    return [made.text[start:end] for start, end in made.doubtful]


def test_the_markup_ties_an_opinion_to_the_aspects_of_its_clause():
    made = lesson_of("<Tea> and <cake> were {+good}, | but it {-rained}. | Do {?add a <roof>}.")
    assert made.text == "Tea and cake were good, but it rained. Do add a roof."
    assert marks(made) == [
        ("Tea", "good", "positive"),
        ("cake", "good", "positive"),
        (None, "rained", "negative"),
        ("roof", "add a roof", "neutral"),
    ]
    assert list(map(made.is_request, made.opinions)) == [False, False, False, True]


def test_the_written_sentences_are_well_marked_and_are_no_behavioural_case():
    lessons = written_lessons()
    assert [made.text for made in lessons if set(made.text) & set("<>{}|")] == []
    opinions = [opinion for made in lessons for opinion in made.opinions]
    assert all(o.words == o.words.strip() and o.aspect != "" for o in opinions)
    assert sum(len(WORD.findall(o.words)) > WIDEST for o in opinions) < 0.01 * len(opinions)
    cases = {text_key(case.text) for case in read_cases()}
    assert cases.isdisjoint(text_key(made.text) for made in lessons)


@pytest.mark.parametrize(
    ("line", "read", "expected"),
    [
        ("It {-broke}. We sat down.", partial_lessons, ["We sat down."]),
        ("It is {+fine}. We sat down.", partial_lessons, []),
        ("It {-broke}. We sat down.", thorough_lessons, []),
        ("It is {+fine}. Please add a lid.", thorough_lessons, ["Please add a lid."]),
    ],
)
def test_an_unmarked_sentence_is_doubted_beside_a_complaint_or_if_it_may_ask(line, read, expected):
    assert doubted(lesson(line, read)) == expected


@pytest.mark.parametrize(
    ("line", "language", "expected"),
    [
        ("It {-broke}.", "en", False),
        ("I {-wish it were red}.", "en", None),
        ("I {+would buy it again}.", "en", False),
        ("Es ist {-kaputt}.", "de", None),
    ],
)
def test_a_corpus_never_teaches_that_a_possible_request_is_none(line, language, expected):
    made = lesson(line, language=language)
    assert made.is_request(made.opinions[0]) is expected


def test_a_cut_never_parts_an_opinion_from_its_aspect():
    parts = passages_of(lesson("We came. I had <soup>. It was {-cold}. | We left!"))
    assert [part.text.strip() for part in parts] == [
        "We came.",
        "I had soup. It was cold.",
        "We left!",
    ]
    assert list(map(marks, parts)) == [[], [("soup", "cold", "negative")], []]
    assert list(map(doubted, parts)) == [["We came."], ["I had soup."], ["We left!"]]


CLAUSES = ["The <tea> was {+hot}.", "It {-broke}!", "We sat.", "A <lid>? {-Bad}.", "Please go."]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(CLAUSES), min_size=1), max_size=8), st.integers(0, 99))
def test_remixing_keeps_every_sentence_mark_and_doubt_and_mixes_no_styles(reviews, seed):
    def facts(lessons):
        return Counter(
            (made.style, fact)
            for made in lessons
            for fact in (
                *(made.text[start:end].strip() for start, end in sentence_spans(made.text)),
                *marks(made),
                *(("doubt", sentence) for sentence in doubted(made)),
            )
        )

    lessons = [lesson(" | ".join(c))._replace(style="ab"[len(c) % 2]) for c in reviews]
    assert facts(remixed(lessons, 0.7, Random(seed))) == facts(lessons)


def test_remixing_gives_single_sentences_and_long_texts():
    lessons = [lesson("It {-broke}. We sat. We left.")] * 60
    sizes = {len(sentence_spans(made.text)) for made in remixed(lessons, 1, Random(0))}
    assert min(sizes) == 1 and max(sizes) >= 8


def slope(made, leaning=0):
    """Of the loss against finding an opinion, with every word leaning to this label."""
    words = list(WORD.finditer(made.text))
    starts, ends = zip(*(word.span() for word in words), strict=True)
    window = Window([], None, list(starts), list(ends), [0] * len(words))
    torch.manual_seed(0)
    heads = Heads(8)
    heads.classifier.bias.data[leaning] = 50
    (marked,) = marked_windows([window], made)
    loss_of(heads, torch.ones(len(words), 8), marked, torch.ones(3)).backward()
    grad = heads.kinds.bias.grad
    return 0 if grad is None else grad[OPINION].item()


def test_a_doubtful_sentence_teaches_little_against_a_complaint_but_all_against_praise():
    sure = lesson_of("We sat down.")
    doubtful = sure._replace(doubtful=[(0, len(sure.text))], doubtful_weight=0.25)
    assert slope(doubtful) == pytest.approx(0.25 * slope(sure), rel=1e-3)
    assert slope(doubtful, leaning=2) == pytest.approx(slope(sure), rel=1e-3)


@pytest.mark.parametrize(
    ("opinions", "read", "teaches"),
    [
        ([Opinion("slow staff", 5, 10, "negative")], thorough_lessons, False),
        ([Opinion("slow staff", 5, 10, "negative")], partial_lessons, False),
        ([], partial_lessons, False),
        ([], thorough_lessons, True),
        ([Opinion("slow staff", 5, 10, "negative", 0, 4)], partial_lessons, True),
    ],
)
def test_data_without_opinion_words_does_not_teach_that_there_are_none(opinions, read, teaches):
    (made,) = read({"slow staff": opinions})
    assert (slope(made) != 0) == teaches


def test_a_corpus_of_labels_alone_teaches_no_span():
    assert slope(lesson_of("The <tea> was {+hot}.")._replace(marks_aspects=False)) == 0


def test_adapting_keeps_the_requests_that_the_start_finds():
    made = lesson("{-Make it louder}. Give us a lid.", thorough_lessons)
    found = [Found(span, None, None, 1, is_request=True) for span in ((0, 7), (16, 29))]
    kept = with_requests(made, found)
    assert (made.is_request(made.opinions[0]), kept.is_request(kept.opinions[0])) == (False, True)
    assert doubted(kept) == ["Give us a lid"]
