"""Noticing a file that is unlike a model's training data, by the words that training never met."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from sentihop.core.errors import SentihopError
from sentihop.display.wording import listed
from sentihop.models.bundle.reading import load_bundle
from sentihop.predict.scorer import Scorer

WORD = re.compile(r"[a-z]{3,}")
PAIR = "bigram "  # starts the SVM's feature for two words in a row
WITH_PAIRS = ("compact", "svm")  # the variants that hold such features
FEWEST_WORDS, MOST_WORDS = 500, 20_000
MARGIN = 0.025  # over the usual share of new words; it was chosen on validation splits


def training_words(features: list[str]) -> tuple[set[str], float] | None:
    """The words of a model's pairs, and the most that is usually new in text of the same kind.

    That share is Good and Turing's estimate, over distinct pairs: a bundle keeps no counts.
    """
    pairs = [name.split(" ") for name in features if name.startswith(PAIR)]
    counts = Counter(WORD.findall(" ".join(pair[-1] for pair in pairs)))
    words = {*counts, *WORD.findall(" ".join(pair[1] for pair in pairs))}
    return (words, list(counts.values()).count(1) / counts.total()) if counts else None


class DomainCheck:
    """Keeps the words of a file's first distinct texts. It is quiet where `general` is no help."""

    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer
        self._is_on = scorer.domain and scorer.config.task == "aspect" and scorer.language == "en"
        self._texts: set[str] = set()
        self._words: list[str] = []

    def add(self, text: str) -> None:
        is_wanted = self._is_on and len(self._words) < MOST_WORDS and text not in self._texts
        if is_wanted and (words := WORD.findall(text.lower())):
            self._texts.add(text)
            self._words += words

    def warnings(self) -> list[str]:
        trained = filter(None, map(training_words, self._features()))
        if len(self._words) < FEWEST_WORDS or not (found := next(trained, None)):
            return []
        known, usual = found
        new = sum(word not in known for word in self._words) / len(self._words)
        if new <= usual + MARGIN:
            return []
        return [
            f"the texts seem unlike those that the model learned from "
            f"({listed(self.scorer.learned_from)}): {new:.0%} of their words are not in the "
            f"training texts of {self.scorer.domain}, where under {usual:.0%} is "
            "usual. It may miss or misjudge much. Try --model general, which learned from many "
            "domains"
        ]

    def _features(self) -> Iterator[list[str]]:
        """The features of the bundle, and then of those of its dataset that stand beside it."""
        yield self.scorer.bundle.model.names
        for variant in WITH_PAIRS:
            with suppress(SentihopError, OSError):
                other = load_bundle(self.scorer.folder.resolve().parent / variant)
                if other.config.dataset == self.scorer.domain:
                    yield other.model.names
