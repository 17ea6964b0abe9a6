"""Training a model of opinions further on a few labelled reviews, and asking it as users do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sentihop.core.errors import SentihopError
from sentihop.core.records import Opinion
from sentihop.core.spans import Span
from sentihop.core.threads import one_thread
from sentihop.models.bundle.seen_texts import SeenTexts, Source
from sentihop.models.bundle.writing import Bundle
from sentihop.predict.scorer import UNRECORDED
from sentihop.reviews.model import LABELS, PRAISE, VARIANT
from sentihop.reviews.model.base_model import MANY_LANGUAGES, base_folder
from sentihop.reviews.model.bundles import open_bundle
from sentihop.reviews.model.decoding import Found, as_opinions
from sentihop.reviews.model.fast_reader import open_reader
from sentihop.reviews.model.reader import Reader
from sentihop.reviews.model.scores import Reviews, agreed_spans, all_opinions, marks_words
from sentihop.reviews.training.adapting.settings import AdaptTraining
from sentihop.reviews.training.adapting.verdict import Answers
from sentihop.reviews.training.fitting.lessons import REQUEST, Lesson, thorough_lessons
from sentihop.reviews.training.fitting.run import seen_texts, train_opinions
from sentihop.reviews.training.fitting.tuning import OpinionPlan, OpinionSplits

ENOUGH_TO_TUNE = 150  # validation reviews. Thresholds that are chosen on fewer are noise.


class FewLabels(NamedTuple):
    """A dataset to adapt to. Its texts are written `plainly`."""

    name: str
    language: str
    train: Reviews
    validation: Reviews

    @property
    def tunes_thresholds(self) -> bool:
        """Without opinion words, the best thresholds would drop opinions that name no aspect."""
        return len(self.validation) >= ENOUGH_TO_TUNE and marks_words(self.validation)

    @property
    def learned(self) -> Reviews:
        """The training reviews, and the validation reviews too if they tune nothing."""
        return self.train if self.tunes_thresholds else {**self.train, **self.validation}


def load_start(name: str) -> Bundle:
    """`name` is that of a shipped model, or a bundle's folder."""
    start = open_bundle(name)
    if start.config.variant != VARIANT:
        raise SentihopError(
            f"adapt.start is {name}, a bundle of {start.config.variant}, which finds no opinions. "
            "Give `general`, `multilingual`, or the folder of a bundle that was trained like them."
        )
    return start


def adapt(
    start: Bundle, data: FewLabels, training: AdaptTraining, seed: int = 0, device: str = "cpu"
) -> Bundle:
    pinned = start.model.settings.pretrained
    changes = training.model_dump() | {"pretrained": str(base_folder(pinned)), "patterns": 0}
    plan = OpinionPlan(start.model.settings.model_copy(update=changes), seed, device)
    reviews = data.learned
    finds = _reader(start).find(list(reviews))
    if not marks_words(reviews):
        found = map(as_opinions, reviews, finds)
        reviews = dict(zip(reviews, map(with_words, reviews.values(), found), strict=True))
    validation = data.validation if data.tunes_thresholds else {}
    lessons = list(map(with_requests, thorough_lessons(reviews, data.language), finds))
    with one_thread():
        run = train_opinions(OpinionSplits(lessons, validation, start.model), plan)
    if not validation:
        run = run._replace(temperature=start.config.temperature)
    seen = {Source("train", data.name): reviews, Source("validation", data.name): validation}
    earlier = start.texts or SeenTexts({Source("train", UNRECORDED): frozenset()})
    reads_many = start.config.tokenizer.language == MANY_LANGUAGES
    return run.bundle(
        data.name,
        MANY_LANGUAGES if reads_many else data.language,
        pinned,
        seen_texts(seen, earlier),
    )


def with_words(marked: Sequence[Opinion], found: Sequence[Opinion]) -> list[Opinion]:
    """Marked aspects with the opinion words that the start finds, so that it goes on finding them.

    If it finds no words for an aspect, that review teaches nothing about opinion words.
    """
    taught = []
    for opinion in marked:
        if opinion.aspect:
            words = [other.word_span for other in found if _overlap(opinion, other)]
            worded = [Opinion(opinion.text, *opinion.span, opinion.label, *span) for span in words]
            taught += worded or [opinion]
    if all(opinion.words for opinion in taught):
        used = {opinion.word_span for opinion in taught}
        taught += [o._replace(start=None, end=None) for o in found if o.word_span not in used]
    return list(dict.fromkeys(taught))


def with_requests(lesson: Lesson, found: Sequence[Found]) -> Lesson:
    """No file marks requests, so those that the start finds are taken to be right."""
    asked = [find.opinion for find in found if find.is_request]

    def touches(opinion: Opinion, span: Span) -> bool:
        return (opinion.opinion_start or 0) < span[1] and span[0] < (opinion.opinion_end or 0)

    opinions = [
        o._replace(category=REQUEST)
        if o.label != PRAISE and any(touches(o, s) for s in asked)
        else o
        for o in lesson.opinions
    ]
    unmarked = [span for span in asked if not any(touches(o, span) for o in opinions)]
    return lesson._replace(opinions=opinions, doubtful=[*lesson.doubtful, *unmarked])


def _overlap(first: Opinion, second: Opinion) -> bool:
    """Whether their aspects share a character."""
    return max(first.start or 0, second.start or 0) < min(first.end or 0, second.end or 0)


def answers(bundle: Bundle, marked: Reviews) -> Answers:
    """What the model finds and judges, by the reader that the commands use on a CPU."""
    reader, texts = _reader(bundle), list(marked)
    found = dict(zip(texts, map(as_opinions, texts, reader.find(texts)), strict=True))
    asked = agreed_spans(all_opinions(marked))
    labels = [LABELS[best] for best in reader.judge(asked).argmax(axis=1)]
    return Answers(found, dict(zip(asked, labels, strict=True)))


def _reader(bundle: Bundle) -> Reader:
    model = replace(bundle.model, device="cpu")
    return open_reader(model, base_folder(model.settings.pretrained))
