"""What a batch of marked windows teaches the heads."""

import numpy as np
import pytest
import torch

from sentihop.core.records import Opinion
from sentihop.reviews.model import LABELS
from sentihop.reviews.model.heads import Heads
from sentihop.reviews.model.span_layout import ASPECT, OPINION
from sentihop.reviews.model.windows import WORD, Window
from sentihop.reviews.training.fitting.lessons import partial_lessons, thorough_lessons
from sentihop.reviews.training.fitting.loss import loss_of
from sentihop.reviews.training.fitting.markup import lesson_of
from sentihop.reviews.training.fitting.targets import MarkedWindow, Targets, targets_of

SIZE = 8


def marked(lesson):
    starts, ends = zip(*(word.span() for word in WORD.finditer(lesson.text)), strict=True)
    window = Window([], None, list(starts), list(ends), np.zeros(len(starts), int))
    return MarkedWindow(window, lesson)


def new_heads():
    torch.manual_seed(0)
    return Heads(SIZE)


def loss(heads, lessons, states=None):
    targets = Targets(*map(torch.as_tensor, targets_of(list(map(marked, lessons)), [2, 3, 1])))
    states = torch.ones(len(targets.windows), SIZE) if states is None else states
    return loss_of(heads, states, targets)


def slope(lesson, leaning=0, kind=OPINION):
    """Of the loss against finding a span, with every word leaning to this label."""
    heads = new_heads()
    heads.classifier.bias.data[leaning] = 50
    loss(heads, [lesson]).backward()
    return heads.kinds.bias.grad[kind].item()


def test_a_batch_teaches_what_its_windows_teach_apart():
    doubtful = lesson_of("It {-broke}. | We sat down")._replace(doubtful=[(10, 21)])
    lessons = [
        lesson_of("The <tea> was {+very hot} | in the <pot>"),
        doubtful,
        lesson_of("<Cake> is {=fine}")._replace(marks_aspects=False),
        lesson_of("{?Add a <lid>}, please"),
        lesson_of("Hm"),
    ]
    heads, sizes = new_heads(), [len(marked(lesson).window.starts) for lesson in lessons]
    states = torch.randn(sum(sizes), SIZE)
    apart = [loss(heads, [one], its) for one, its in zip(lessons, states.split(sizes), strict=True)]
    assert loss(heads, lessons, states).item() == pytest.approx(sum(apart).item(), rel=1e-5)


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


@pytest.mark.parametrize("kind", [ASPECT, OPINION])
def test_a_corpus_of_labels_alone_teaches_no_span(kind):
    assert slope(lesson_of("The <tea> was {+hot}.")._replace(marks_aspects=False), kind=kind) == 0


def test_a_mention_teaches_neutral_but_not_to_find_it():
    mention, heads = lesson_of("I use the <timer>."), new_heads()
    assert slope(mention, kind=ASPECT) == slope(lesson_of(mention.text), kind=ASPECT)
    loss(heads, [mention]).backward()
    assert LABELS[heads.classifier.bias.grad.argmin()] == "neutral"
