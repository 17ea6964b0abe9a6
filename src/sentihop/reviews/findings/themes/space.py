"""Vectors of phrases, in which those of one theme, or of one problem, lie close together.

A trained lens bends the base's vectors, and knows where each entry of the common list lies.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from safetensors import safe_open

from sentihop.reviews.findings.themes.common_themes import (
    BRAND,
    OF_THE_WHOLE,
    PERSON,
    entries_in,
    glossary,
    listed_problems,
    listed_themes,
)
from sentihop.reviews.model.base_model import MULTILINGUAL_BASE

Item = TypeVar("Item")
Embed = Callable[[Sequence[str]], np.ndarray]  # a unit vector for each phrase

SHIPPED = Path(__file__).parents[3] / "shipped/themes"  # a folder for each shipped model
FILE = "space.safetensors"
NEAR = 0.5  # the cosine from which a phrase belongs to an entry of the common list
CONTAINED = 0.2  # what is added to it where the phrase contains one of the entry's
UNSURE = {BRAND: 0.12, PERSON: 0.03}  # and taken from it for names: any rare word is like one
UNSURE_IF_MULTILINGUAL = {BRAND: 0.2, PERSON: 0.3}  # and any foreign word
SAMPLE = 150  # of the glossary's phrases, which show what the vectors of all phrases share
HARDLY_KNOWN = 0.84  # the cosine with that from which a vector says next to nothing of its own
CHUNK = 4096  # phrases whose vectors are worked on at once


class Lens(NamedTuple):
    down: np.ndarray  # [size, rank]
    up: np.ndarray  # [rank, size]
    centres: np.ndarray  # [entry, size], of unit length
    entries: list[str]

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        return unit(vectors + (vectors @ self.down).clip(0) @ self.up)


class Lenses(NamedTuple):
    themes: Lens  # its entries are the common themes
    problems: Lens  # and these are the common problems


class Space:
    """Each phrase is embedded once. Without trained lenses, the base's vectors serve."""

    def __init__(self, embed: Embed, trained: Lenses | None = None, base: str = "") -> None:
        """`base` is the pretrained model behind `embed`."""
        self._embed, self._trained, self._name = embed, trained, base
        self.is_multilingual = base == MULTILINGUAL_BASE
        self._base: dict[str, np.ndarray] = {}
        self._unknown: set[str] = set()
        self._themes: dict[str, str | None] = {}

    def through(self, trained: Lenses) -> "Space":
        """With other lenses, and without embedding anything again."""
        space = Space(self._embed, trained, self._name)
        space._base, space._unknown = self._base, self._unknown
        return space

    def embed_all(self, phrases: Sequence[str]) -> None:
        for new in chunks([p for p in dict.fromkeys(phrases) if p not in self._base]):
            vectors = self._embed(new)
            if self.is_multilingual:
                shared = vectors @ self._shared
                self._unknown.update(compress(new, shared >= HARDLY_KNOWN))
                vectors = unit(vectors - np.outer(shared, self._shared))
            self._base.update(zip(new, vectors.astype(np.float16), strict=True))

    def base(self, phrases: Sequence[str]) -> np.ndarray:
        """The base's own unit vectors. There must be a phrase."""
        self.embed_all(phrases)
        return np.array([self._base[phrase] for phrase in phrases], np.float32)

    def hardly_known(self, phrases: Sequence[str]) -> set[str]:
        """To the multilingual base, all rare words are alike."""
        self.embed_all(phrases)
        return self._unknown.intersection(phrases)

    def vectors(self, phrases: Sequence[str]) -> np.ndarray:
        """Unit vectors, close for phrases of one theme, such as "waiter" and "rude"."""
        return self.lenses.themes(self.base(phrases))

    def fine_vectors(self, phrases: Sequence[str]) -> np.ndarray:
        """Halfway to the base's, which tell apart the things that training never saw."""
        return unit(self.vectors(phrases) + self.base(phrases))

    def problem_vectors(self, phrases: Sequence[str]) -> np.ndarray:
        """Unit vectors, close for words of one problem, such as "rude" and "surly"."""
        return self.lenses.problems(self.base(phrases))

    def common_themes(self, phrases: Sequence[str]) -> dict[str, str | None]:
        """The common theme that each phrase is listed in or near to, if any."""
        new = [phrase for phrase in phrases if phrase not in self._themes]
        self._themes |= self._nearest(new, self.lenses.themes, listed_themes())
        return {phrase: self._themes[phrase] for phrase in phrases}

    def common_problems(self, phrases: Sequence[str]) -> dict[str, str | None]:
        """Likewise, the common problem that the words of a complaint name."""
        return self._nearest(phrases, self.lenses.problems, listed_problems())

    def nearest_theme(self, uses: Mapping[str, int]) -> tuple[str, float]:
        """The common theme nearest to the mean of some phrases, and its cosine."""
        near = self.lenses.themes.centres @ mean_of(uses, self.vectors)
        return self.lenses.themes.entries[near.argmax()], near.max()

    def nearness(self, phrases: Sequence[str], theme: str) -> dict[str, float]:
        """The cosine of each phrase with a common theme."""
        centre = self.lenses.themes.centres[self.lenses.themes.entries.index(theme)]
        cosines = (cosine for chunk in chunks(phrases) for cosine in self.vectors(chunk) @ centre)
        return dict(zip(phrases, map(float, cosines), strict=True))

    def verdicts(self, phrases: Sequence[str]) -> set[str]:
        """The opinion words that judge without saying of what, as "a disgrace" does."""
        return {p for p, theme in self.common_themes(phrases).items() if theme in OF_THE_WHOLE}

    @cached_property
    def lenses(self) -> Lenses:
        return self._trained or Lenses(self._plain(listed_themes()), self._plain(listed_problems()))

    @cached_property
    def _shared(self) -> np.ndarray:
        """A direction in which the multilingual base puts all short phrases, and so too close."""
        return unit(self._embed(list(glossary())[:: len(glossary()) // SAMPLE]).mean(axis=0))

    def _plain(self, listed: Mapping[str, str]) -> Lens:
        vectors, entry_of = self.base(list(listed)), np.array(list(listed.values()))
        entries = list(dict.fromkeys(listed.values()))
        centres = unit(np.array([vectors[entry_of == entry].sum(axis=0) for entry in entries]))
        return Lens(vectors[:0].T, vectors[:0], centres, entries)

    def _nearest(
        self, phrases: Sequence[str], lens: Lens, listed: Mapping[str, str]
    ) -> dict[str, str | None]:
        found = {phrase: listed.get(phrase) for phrase in phrases}
        unsure = UNSURE_IF_MULTILINGUAL if self.is_multilingual else UNSURE
        places = {entry: at for at, entry in enumerate(lens.entries)}
        for chunk in chunks([phrase for phrase in found if phrase not in listed]):
            near = lens(self.base(chunk)) @ lens.centres.T
            near -= [unsure.get(entry, 0) for entry in lens.entries]
            for row, phrase in zip(near, chunk, strict=True):
                row[[places[e] for e in entries_in(phrase, listed) & places.keys()]] += CONTAINED
            for phrase, entry, cosine in zip(chunk, near.argmax(1), near.max(1), strict=True):
                found[phrase] = lens.entries[entry] if cosine >= NEAR else None
        return found


def open_space(embed: Embed, base: str, folder: Path = SHIPPED) -> Space:
    """Lenses fit only their own base."""
    fitting = (_lenses_in(path, base) for path in sorted(folder.rglob(FILE)))
    return Space(embed, next(filter(None, fitting), None), base)


def _lenses_in(path: Path, base: str) -> Lenses | None:
    with safe_open(path, "numpy") as file:
        about = json.loads(file.metadata()["about"])

        def lens(name: str) -> Lens:
            parts = (file.get_tensor(f"{name}.{part}") for part in ("down", "up", "centres"))
            down, up, centres = (part.astype(np.float32) for part in parts)
            return Lens(down, up, centres, about[name])

        return Lenses(*map(lens, Lenses._fields)) if about["base"] == base else None


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def mean_of(uses: Mapping[str, int], vectors: Embed) -> np.ndarray:
    """Of unit length, with each phrase weighed by its uses."""
    sums = [[uses[phrase] for phrase in chunk] @ vectors(chunk) for chunk in chunks(sorted(uses))]
    return unit(np.sum(sums, axis=0))


def chunks(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[at : at + CHUNK] for at in range(0, len(items), CHUNK))
