"""Training a model of opinions further on a few labelled reviews, and asking it as users do."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sentihop.core.errors import SentihopError
from sentihop.core.records import Opinion
from sentihop.core.threads import one_thread
from sentihop.models.bundle.seen_texts import SeenTexts, Source
from sentihop.models.bundle.writing import Bundle
from sentihop.models.encoder import FAMILY
from sentihop.predict.overlap import UNRECORDED
from sentihop.reviews.model import LABELS, VARIANT
from sentihop.reviews.model.base_model import base_folder
from sentihop.reviews.model.bundles import SHIPPED, open_bundle
from sentihop.reviews.model.fast_reader import open_reader
from sentihop.reviews.training.adapt_settings import AdaptTraining
from sentihop.reviews.training.asked import Answers, given_aspects, marks_words
from sentihop.reviews.training.run import OpinionSplits, as_opinions, seen_texts, train_opinions
from sentihop.scoring.opinions import Reviews
from sentihop.training.run import Plan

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
        """Validation reviews that choose nothing are learned from."""
        return self.train if self.tunes_thresholds else {**self.train, **self.validation}


def load_start(folder: Path) -> Bundle:
    start = open_bundle(folder)
    if start.config.variant != VARIANT:
        raise SentihopError(
            f"{folder} is a bundle of {start.config.variant}, which finds no opinions. As "
            "adapt.start, give general or a bundle that was trained like it."
        )
    return start


def model_name(folder: str) -> str:
    """What `--model` calls the bundle."""
    return Path(folder).name if Path(folder).resolve().parent == SHIPPED.resolve() else folder


def adapt(
    start: Bundle, data: FewLabels, training: AdaptTraining, seed: int = 0, device: str = "cpu"
) -> Bundle:
    pinned = start.model.settings.pretrained
    changes = training.model_dump()
    changes |= {"pretrained": str(base_folder(pinned)), "patterns": 0}
    plan = Plan(FAMILY, VARIANT, start.model.settings.model_copy(update=changes), seed, device)
    reviews = data.learned
    if not marks_words(reviews):
        found = answers(start, reviews).found
        reviews = {text: with_words(own, found[text]) for text, own in reviews.items()}
    validation = data.validation if data.tunes_thresholds else {}
    with one_thread():
        run = train_opinions(OpinionSplits(reviews, validation, start.model), plan)
    if not validation:
        run = run._replace(temperature=start.config.temperature)
    seen = {Source("train", data.name): reviews, Source("validation", data.name): validation}
    earlier = start.texts or SeenTexts({Source("train", UNRECORDED): frozenset()})
    return run.bundle(data.name, data.language, pinned, seen_texts(seen, earlier))


def with_words(marked: Sequence[Opinion], found: Sequence[Opinion]) -> list[Opinion]:
    """Marked aspects with the opinion words that the start finds, so that it goes on finding them.

    An aspect for which it finds none stays without, and its review teaches nothing of such words.
    """
    taught = []
    for opinion in marked:
        if opinion.aspect:
            own = [other for other in found if _overlap(opinion, other)]
            taught += [Opinion(*opinion[:4], *other[4:6]) for other in own] or [opinion]
    if all(opinion.words for opinion in taught):
        used = {opinion[4:6] for opinion in taught}
        taught += [o._replace(start=None, end=None) for o in found if o[4:6] not in used]
    return list(dict.fromkeys(taught))


def _overlap(one: Opinion, other: Opinion) -> bool:
    """Whether their aspects share a character."""
    return max(one.start or 0, other.start or 0) < min(one.end or 0, other.end or 0)


def answers(bundle: Bundle, marked: Reviews) -> Answers:
    """From the reader that the commands use on a CPU."""
    model = replace(bundle.model, device="cpu")
    reader, texts = open_reader(model, base_folder(model.settings.pretrained)), list(marked)
    found = dict(zip(texts, map(as_opinions, texts, reader.find(texts)), strict=True))
    asked = [example for own in marked.values() for example in given_aspects(own)]
    labels = [LABELS[best] for best in reader.judge(asked).argmax(axis=1)]
    return Answers(found, dict(zip(asked, labels, strict=True)))
