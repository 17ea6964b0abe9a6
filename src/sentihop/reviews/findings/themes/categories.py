"""Which of a user's categories each opinion belongs to.

A listed phrase decides first, then a bare verdict is of the whole, and the rest goes by meaning.
Only the product's names are learned from the other reviews, so that months can be compared.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace

from sentihop.reviews.findings.summary import WHOLE
from sentihop.reviews.findings.themes.categories_meaning import Pair, Sorter
from sentihop.reviews.findings.themes.categories_subjects import parts_of, stems
from sentihop.reviews.findings.themes.common_themes import BRAND, OF_THE_WHOLE, listed_themes
from sentihop.reviews.findings.themes.grouping import Themes
from sentihop.reviews.findings.themes.phrases import phrase_of
from sentihop.reviews.findings.themes.problems import find_problems
from sentihop.reviews.findings.themes.product import ALWAYS, Hints, Product, find_product
from sentihop.reviews.findings.themes.proper_names import TITLED, people_among, proper_names
from sentihop.reviews.findings.themes.space import Space, chunks
from sentihop.reviews.findings.themes.subjects import PEOPLE
from sentihop.reviews.findings.themes.topics import Topic, Topics
from sentihop.reviews.findings.themes.typicality import typicality_of

Decision = tuple[str, str]  # a category, and the phrase that decided it


@dataclass(frozen=True)
class ClosedThemes(Themes):
    decisions: Mapping[Pair, Decision] = field(default_factory=dict)

    def decide(self, topic: Topic) -> Decision:
        return self.decisions[topic.aspect, topic.words]


def find_categories(topics: Topics, space: Space, hints: Hints) -> Themes:
    """Every theme is one of `hints.categories`, WHOLE or OTHER."""
    categories, sorter = hints.categories, Sorter(hints.categories, space)
    listed = {phrase: name for name, phrases in categories.items() for phrase in phrases}
    names = _names(sorter.names)
    product = _product(topics, space, hints._replace(listed=names | listed))
    # A name of one word is left to its meaning: "the room was dirty" may be about cleanliness.
    long_names = Phrases({part: name for part, name in names.items() if " " in part})
    examples = Phrases({phrase: name for phrase, name in listed.items() if name != WHOLE})
    decisions: dict[Pair, Decision] = {}
    for pairs in chunks(sorted({(topic.aspect, topic.words) for topic in topics()})):
        found = {pair: examples.find(pair) or long_names.find(pair) for pair in pairs}
        decisions |= {pair: decision for pair, decision in found.items() if decision}
        rest = [pair for pair in pairs if pair not in decisions]
        decisions |= _by_meaning(rest, sorter, space, product.aspects, categories.get(WHOLE, ()))
    themes = ClosedThemes({}, *product, categories=sorter.names, decisions=decisions)
    uses = Counter(themes.decide(topic)[1] for topic in topics())
    placed = ((themes.decide(topic)[0], topic) for topic in topics())
    return replace(
        themes,
        problems=find_problems(placed, space, product.aspects | proper_names(topics, space)),
        typicality=typicality_of({phrase: name for name, phrase in decisions.values()}, uses),
        people=people_among({aspect for aspect, _ in decisions} - {"", *listed}, space),
    )


class Phrases:
    """Finds phrases as whole words, in the singular or the plural, with or without a hyphen."""

    def __init__(self, category_of: Mapping[str, str]) -> None:
        self._exact = category_of
        self._loose = {"".join(stems(phrase)): name for phrase, name in category_of.items()}
        self._longest = max((len(stems(phrase)) + 1 for phrase in category_of), default=0)

    def find(self, pair: Pair) -> Decision | None:
        """The match with the most words wins, and of equals the aspect's."""
        aspect, words = pair
        # "Long queue" is also found where the model marks the two words apart.
        texts = {aspect: aspect, words: words}
        texts |= dict.fromkeys(
            [f"{words} {aspect}", f"{aspect} {words}"] if all(pair) else (), aspect
        )
        matches = [(size, name, texts[t]) for t in texts for size, name in self._matches(t)]
        return max(matches, key=lambda match: match[0])[1:] if matches else None

    def _matches(self, text: str) -> Iterator[tuple[int, str]]:
        words = stems(text) if self._exact else []
        if text in self._exact:
            yield len(words), self._exact[text]
        for end in range(len(words), 0, -1):  # the last word first: a coffee machine is a machine
            for start in range(max(0, end - self._longest), end):
                if name := self._loose.get("".join(words[start:end])):
                    yield end - start, name


def _names(categories: list[str]) -> dict[str, str]:
    """The category of each part of a name, but for a part that several names have."""
    parts = [(part, name) for name in categories for part in parts_of(name)]
    uses = Counter(part for part, _ in parts)
    return {part: name for part, name in parts if uses[part] == 1}


def _product(topics: Topics, space: Space, hints: Hints) -> Product:
    """If the user names the product, no name is guessed, and so the other reviews play no part."""
    # Neither a column's value nor a guess stands against the list: "main camera" is of Camera.
    parts = Phrases({phrase: name for phrase, name in hints.listed.items() if name != WHOLE})
    hints = hints._replace(groups=[v for v in hints.groups if not parts.find((phrase_of(v), ""))])
    given = find_product(topics, None, hints)
    common = space.common_themes(sorted({topic.aspect for topic in topics()} - {""}))
    guessed = Product({a for a in common if common[a] in OF_THE_WHOLE}, [])
    whole = {phrase for phrase, name in hints.listed.items() if name == WHOLE}
    if not (hints.product or any(map(_is_a_name, whole))):
        guessed = find_product(topics, space, hints)
    sound = {a for a in guessed.aspects if not parts.find((a, "")) and not TITLED.match(a)}
    aspects = given.aspects | sound
    return Product(aspects, [name for name in guessed.names or given.names if name in aspects])


def _is_a_name(phrase: str) -> bool:
    """Of the phrases for the whole, "hotel" says what is reviewed, and "great" does not."""
    return phrase in ALWAYS or listed_themes().get(phrase) in (None, BRAND)


def _by_meaning(
    pairs: list[Pair], sorter: Sorter, space: Space, product: set[str], whole: Collection[str]
) -> dict[Pair, Decision]:
    """`product` has the aspects of the whole, and `whole` the user's phrases for it."""
    aspects = {aspect for aspect, _ in pairs} - product - {""}
    person = next((people for people in PEOPLE if people in sorter.subjects), PEOPLE[0])
    things = {a: a for a in aspects} | dict.fromkeys(people_among(aspects, space), person)
    bare = {"", *whole, *(phrase for phrase, theme in listed_themes().items() if theme == WHOLE)}
    asked = {(a, w): (things.get(a, ""), w) for a, w in pairs if a in things or w not in bare}
    fits = dict(zip(asked, sorter.nearest(list(asked.values())) if asked else (), strict=True))
    verdicts = space.verdicts([words for _, words in asked if words])

    def decide(aspect: str, words: str) -> Decision:
        fit = fits.get((aspect, words))
        if fit and (aspect in things or words not in verdicts or fit.is_firm):
            return fit.category, aspect if aspect in things else words
        return WHOLE, words or aspect

    return {pair: decide(*pair) for pair in pairs}
