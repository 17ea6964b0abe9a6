"""What a marked text teaches, before and after it is cut and joined with others."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentihop.core.errors import SentihopError
from sentihop.reviews.model.decoding import Found
from sentihop.reviews.model.scores import sentence_spans
from sentihop.reviews.model.span_layout import WIDEST
from sentihop.reviews.model.windows import WORD
from sentihop.reviews.training.adapting.few_labels import with_requests
from sentihop.reviews.training.fitting.lessons import MENTION, partial_lessons, thorough_lessons
from sentihop.reviews.training.fitting.markup import lesson_of
from sentihop.reviews.training.fitting.mixture import WRITTEN, Mixture, written_lessons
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


def test_an_aspect_in_a_clause_without_an_opinion_is_a_neutral_mention():
    made = lesson_of("The <fan> is {-loud} | when I run the <dryer>.")
    assert marks(made) == [("fan", "loud", "negative"), ("dryer", None, "neutral")]
    assert [opinion.category for opinion in made.opinions] == [None, MENTION]


def mixture(written):
    given = {"seeds": 1, "language": "en", "train": ["home"], "validation": ["home"], "shares": {}}
    given |= {"remixed": 0, "doubtful_weight": 1, "written": written}
    return Mixture.parse(given, "params.yaml", "general")


def test_clauses_of_a_script_without_spaces_are_joined_without_one():
    lesson = lesson_of("<房间>{+很大}但 | <床>{-太硬}")
    assert lesson.text == "房间很大但床太硬"
    assert [(o.aspect, o.words) for o in lesson.opinions] == [("房间", "很大"), ("床", "太硬")]


def test_a_mixture_reads_the_written_files_that_it_names():
    texts = Counter(made.text for made in mixture({"plain": 2, "french": 0}).lessons({}))
    assert texts == {made.text: 2 for made in written_lessons("plain")}
    with pytest.raises(SentihopError, match="klingon is none of chinese, events"):
        mixture({"klingon": 1})


@pytest.mark.parametrize("name", WRITTEN)
def test_the_written_texts_are_well_marked_and_are_no_behavioural_case(name):
    lessons = written_lessons(name)
    assert [made.text for made in lessons if set(made.text) & set("<>{}|")] == []
    opinions = [opinion for made in lessons for opinion in made.opinions if opinion.words]
    assert all(o.words == o.words.strip() and o.aspect != "" for o in opinions)
    assert sum(len(WORD.findall(o.words)) > WIDEST for o in opinions) <= 0.03 * len(opinions)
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
        ("I {-wish it were red}.", "en", True),
        ("It {-needs a better} <lid>.", "en", True),
        ("I {-wish I had not come}.", "en", None),
        ("They {-should be ashamed}.", "en", None),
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


def test_adapting_keeps_the_requests_that_the_start_finds():
    made = lesson("{-Make it louder}. Give us a lid.", thorough_lessons)
    found = [Found(span, None, None, 1, is_request=True) for span in ((0, 7), (16, 29))]
    kept = with_requests(made, found)
    assert (made.is_request(made.opinions[0]), kept.is_request(kept.opinions[0])) == (False, True)
    assert doubted(kept) == ["Give us a lid"]
