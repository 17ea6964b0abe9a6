"""Which test example each row of a file of predictions answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from operator import attrgetter, itemgetter

from sentihop.core.records import Example
from sentihop.report.compare.predictions import Guess
from sentihop.text.cleaning import text_key

Key = tuple[int, *tuple[object, ...]]  # how loose a way to match is, and what must then be equal

_PLACE = attrgetter("text", "start", "end")
_BRACKET = re.compile(r"-[LR][RSC]B-", re.IGNORECASE)  # as the Penn Treebank's tokenizer spells it


class Fate(StrEnum):
    """What becomes of a row. Only one that is matched answers an example."""

    MATCHED = "matched"
    UNMATCHED = "unmatched"
    CONFLICT = "conflict"  # its example is labelled conflict, and so is in no test set
    DUPLICATE = "duplicate"
    CONTRADICTING = "contradicting"  # a duplicate with another label


@dataclass(frozen=True)
class Matching:
    answers: list[Guess | None]  # one for each test example
    rows: dict[Fate, list[Guess]]
    by_order: list[Guess]  # matched rows that fit several aspects of their text


def loose(text: str) -> str:
    """The same for a text that was lower-cased or tokenized."""
    return text_key(_BRACKET.sub("(", text))


class Matcher:
    def __init__(self, test: Sequence[Example], conflicts: Sequence[Example] = ()) -> None:
        self.size, self.examples = len(test), [*test, *conflicts]
        self.has_aspects = test[0].start is not None
        self.index: dict[Key, list[int]] = {}
        for number, example in enumerate(self.examples):
            for start in {example.start, None}:
                for key in self._keys(example.text, example.aspect or "", start):
                    self.index.setdefault(key, []).append(number)

    def match(self, guesses: Sequence[Guess]) -> Matching:
        """The closest matches go first. Rows that fit the same examples take them in order."""
        rows: dict[Fate, list[Guess]] = {fate: [] for fate in Fate}
        answers: dict[int, Guess] = {}
        by_order = []
        found = [(*self._fitting(guess), guess) for guess in guesses]
        for _, fitting, guess in sorted(found, key=itemgetter(0)):
            number = next((number for number in fitting if number not in answers), None)
            if not fitting:
                fate = Fate.UNMATCHED
            elif number is None:
                agrees = any(answers[taken].label == guess.label for taken in fitting)
                fate = Fate.DUPLICATE if agrees else Fate.CONTRADICTING
            else:
                answers[number] = guess
                fate = Fate.MATCHED if number < self.size else Fate.CONFLICT
                if fate == Fate.MATCHED and len({self.examples[n].start for n in fitting}) > 1:
                    by_order.append(guess)
            rows[fate].append(guess)
        # Where the test set repeats an example to the letter, one row answers all of its copies.
        copies = {_PLACE(self.examples[number]): guess for number, guess in answers.items()}
        test = enumerate(self.examples[: self.size])
        given = [answers.get(number) or copies.get(_PLACE(example)) for number, example in test]
        for group in (*rows.values(), by_order):
            group.sort(key=attrgetter("line"))
        return Matching(given, rows, by_order)

    def _fitting(self, guess: Guess) -> tuple[int, list[int]]:
        """How loose the closest match is, and the examples that match that closely."""
        keys = self._keys(guess.text, guess.term, guess.start) if guess.text else []
        return next(((key[0], self.index[key]) for key in keys if key in self.index), (0, []))

    def _keys(self, text: str, term: str, start: int | None) -> list[Key]:
        """The keys of an exact match, and then of a loose one."""
        if not self.has_aspects:
            return [(0, text), (1, loose(text))]
        if start is None:
            return [(2, text, term), (3, loose(text), loose(term))]
        # Tokenizing moves offsets, but keeps the number of letters and digits before the term.
        letters = len(loose(f"a {text[:start]}"))
        return [(0, text, term, start), (1, loose(text), loose(term), letters)]
