"""The scorer of a model that finds opinions. It reads whole reviews, and keeps its base open."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from sentihop.core.records import Example
from sentihop.models.base.model import Outputs
from sentihop.models.bundle.writing import Bundle
from sentihop.predict.answers import FoundOpinion
from sentihop.predict.languages import Languages
from sentihop.predict.scorer import Scored, Scorer
from sentihop.reviews.model.base_model import (
    KNOWN_BASES,
    MANY_LANGUAGES,
    MULTILINGUAL_BASE,
    base_folder,
)
from sentihop.reviews.model.fast_base import is_plain_bert, on_threads
from sentihop.reviews.model.fast_heads import with_asking
from sentihop.reviews.model.pattern_tokenizer import PatternTokenizer
from sentihop.reviews.model.plain_writing import EMOJI, plainly
from sentihop.text.cleaning import Cleaned
from sentihop.text.spacy_import import language_folder
from sentihop.text.tokenizer import Tokenizer

if TYPE_CHECKING:
    from sentihop.reviews.model.decoding import Found
    from sentihop.reviews.model.embedding import Embedder
    from sentihop.reviews.model.reader import Reader

Answer = TypeVar("Answer")
MANY_TEXTS, TEXTS_A_SHARE = 32, 2  # of fewer texts, the cores share out the windows
SWITCHED_OFF = -8  # the bias of the head for requests, which training starts at -3


class OpinionScorer(Scorer):
    """Its base is opened on first use, which a run from the cache never makes."""

    is_large = True
    domain = None
    reads_extra_data = True

    def __init__(self, bundle: Bundle, folder: Path, device: str = "cpu") -> None:
        super().__init__(bundle, folder)
        self.pretrained, self.device = bundle.model.settings.pretrained, device
        if device != "cpu":
            from sentihop.models.base.networks import resolve_device

            self.device = resolve_device(device)

    @cached_property
    def base(self) -> Path:
        return base_folder(self.pretrained)

    @cached_property
    def reader(self) -> "Reader":
        from sentihop.reviews.model.fast_reader import open_reader

        return open_reader(replace(self.bundle.model, device=self.device), self.base)

    @property
    def is_fast(self) -> bool:
        """Whether `reader` is the fast one."""
        return self.device == "cpu" and (self.pretrained in KNOWN_BASES or is_plain_bert(self.base))

    @property
    def language(self) -> str:
        code = self.config.tokenizer.language
        return code if language_folder(code).is_dir() else Tokenizer(code).language

    @property
    def languages(self) -> Languages:
        are_many = (self.pretrained, self.language) == (MULTILINGUAL_BASE, MANY_LANGUAGES)
        return Languages(self.language, are_many, is_general=True)

    @cached_property
    def finds_requests(self) -> bool:
        """Adapting a model without that head gives it one that stays switched off."""
        return bool(with_asking(self.bundle.model.weights)["asking.bias"][0] > SWITCHED_OFF)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return PatternTokenizer(self.language)

    def find(self, texts: Sequence[str]) -> list[list[FoundOpinion]]:
        """The opinions of each text, in order, with offsets into the text as it was given."""
        cleaned = list(map(plainly, texts))
        found = self.reader.find([written.text for written in cleaned])
        return [
            without_stray_emoji([self._placed(opinion, text, written) for opinion in opinions])
            for text, written, opinions in zip(texts, cleaned, found, strict=True)
        ]

    def shared_out(
        self, work: Callable[[Sequence[str]], list[Answer]], texts: Sequence[str]
    ) -> list[Answer]:
        """`work(texts)`. With the fast reader each core takes a few at a time, so that one cleans
        and cuts its texts while another runs the model."""
        if not self.is_fast or len(texts) < MANY_TEXTS:
            return work(texts)
        _ = self.reader  # opened once, and not by each thread
        shares = [texts[at : at + TEXTS_A_SHARE] for at in range(0, len(texts), TEXTS_A_SHARE)]
        return [answer for answers in on_threads(work, shares) for answer in answers]

    def embed(self, phrases: Sequence[str]) -> np.ndarray:
        """A unit vector for each phrase. Phrases that mean the same have a large product."""
        return self._embedder([plainly(phrase).text for phrase in phrases])

    @cached_property
    def _embedder(self) -> "Embedder":
        from sentihop.reviews.model.embedding import Embedder

        return Embedder(self.base)

    def _placed(self, found: "Found", text: str, written: Cleaned) -> FoundOpinion:
        start, end = written.as_written(*found.aspect) if found.aspect else (None, None)
        first, last = written.as_written(*found.opinion)
        odds = self.calibrated(found.logits[None])[0].tolist()
        return FoundOpinion(
            text,
            text[start:end] if found.aspect else None,
            start,
            end,
            found.label,
            dict(zip(self.config.labels, odds, strict=True)),
            opinion=text[first:last],
            opinion_start=first,
            opinion_end=last,
            confidence=found.confidence,
            is_request=found.is_request,
        )

    def score(self, examples: Sequence[Example], explain: bool = False) -> Scored:
        written = {text: plainly(text) for text in {example.text for example in examples}}
        asked = [
            Example(written[text].text, *written[text].as_read(start or 0, end or len(text)))
            for text, start, end, *_ in examples
        ]
        return Scored(Outputs(self.reader.judge(asked)), [False] * len(examples))


def without_stray_emoji(opinions: list[FoundOpinion]) -> list[FoundOpinion]:
    """The model ties an emoji to any aspect in sight, even to one that something else judges."""
    emoji = [found for found in opinions if EMOJI.fullmatch(found.opinion)]
    judged = {found.start for found in opinions if not EMOJI.fullmatch(found.opinion)}

    def is_stray(found: FoundOpinion) -> bool:
        if found.start is None or not EMOJI.fullmatch(found.opinion):
            return False
        left, right = sorted((found.start, found.opinion_start))
        return found.start in judged or any(left < other.opinion_start < right for other in emoji)

    return [found for found in opinions if not is_stray(found)]
