"""Which theme each opinion belongs to.

An opinion goes by its aspect. If it has none, or that is the product itself, it goes by its own
words, so that "the lamp broke" joins "fell apart", and only "great lamp" is of the whole.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sentihop.reviews.findings.summary import OTHER, WHOLE
from sentihop.reviews.findings.themes.phrases import commonest, singular, spelling
from sentihop.reviews.findings.themes.problems import Problems, find_problems
from sentihop.reviews.findings.themes.product import Hints, find_product
from sentihop.reviews.findings.themes.proper_names import people_among
from sentihop.reviews.findings.themes.saved import as_saved
from sentihop.reviews.findings.themes.space import Space
from sentihop.reviews.findings.themes.subjects import subjects_of
from sentihop.reviews.findings.themes.topics import Topic, Topics
from sentihop.reviews.findings.themes.typicality import typicality_of

# The reviews that a theme needs. A small file gets there in steps, and so keeps its themes.
FEWEST, REVIEWS_A_STEP = 3, 20
# Beside saved themes it needs more: what had two reviews last month can have five by chance.
FEWEST_IF_NEW, REVIEWS_A_STEP_IF_NEW = 8, 100


class Place(NamedTuple):
    theme: str
    phrase: str  # that decided it
    problem: str | None = None  # of a complaint; praise and neutral opinions have none
    typicality: float = 1.0  # of the opinion for its problem, or else its theme, from 0 to 1
    request: str | None = None  # the name of the one that it makes


@dataclass(frozen=True)
class Themes:
    of_phrase: dict[str, str]
    product: set[str]  # the aspects that name the product itself
    names: Sequence[str] = ()  # those of them that were found or given, the commonest first
    overruled: Sequence[str] = ()  # the product's names that a themes file makes themes
    new: frozenset[str] = frozenset()  # the themes that saved themes were read without
    categories: Sequence[str] = ()  # the user's closed list, of which the empty ones show too
    problems: Problems = field(default_factory=dict)
    typicality: Mapping[str, float] = field(default_factory=dict)  # of a phrase for its theme
    people: Collection[str] = ()  # the aspects that are their names, which no output lists
    requests: Mapping[str, str] = field(default_factory=dict)  # the name for each phrase that asks
    english: Mapping[str, str] = field(default_factory=dict)  # for phrases of other languages

    def place(self, topic: Topic) -> Place:
        topic = topic.in_words(self.english) if self.english else topic
        theme, phrase = self.decide(topic)
        complaints = self.problems.get(theme, {}) if topic.is_complaint else {}
        found = complaints.get((topic.aspect, topic.words))
        problem, typicality = found or (None, self.typicality.get(phrase, 1.0))
        return Place(theme, phrase, problem, typicality, self.requests.get(topic.asked))

    def decide(self, topic: Topic) -> tuple[str, str]:
        """Its theme, and the phrase that decides it."""
        if not topic.aspect or topic.aspect in self.product:
            theme = self.of_phrase.get(topic.words, OTHER) if topic.words else WHOLE
            return theme, topic.words or topic.aspect
        theme, of_words = (self.of_phrase.get(phrase, OTHER) for phrase in topic[:2])
        if theme == OTHER and of_words not in (WHOLE, OTHER):  # "the rivet broke"
            return of_words, topic.words
        return theme, topic.aspect


def find_themes(topics: Topics, reviews: int, space: Space, hints: Hints) -> Themes:
    """Group by meaning, and find the problems of each theme."""
    product = find_product(topics, space, hints)
    aspects = Counter(t.aspect for t in topics() if t.aspect and t.aspect not in product.aspects)

    def folded(of_phrase: dict[str, str], saved: Mapping[str, str]) -> Themes:
        return _folded(Themes(of_phrase, *product), topics, reviews, saved)

    words = Counter(t.words for t in topics() if t.words and t.aspect not in aspects)
    first = folded(subjects_of(aspects, words, space, product.aspects), {}).of_phrase
    rare = {aspect for aspect in aspects if first[aspect] == OTHER}
    further = Counter(t.words for t in topics() if t.words and t.aspect in rare)
    known = space.common_themes(commonest(further))
    words += Counter({phrase: uses for phrase, uses in further.items() if known[phrase]})
    parts = {phrase for phrase, theme in hints.listed.items() if theme != WHOLE}
    subjects = subjects_of(aspects, words, space, product.aspects, parts)
    themes = folded(subjects, {})
    if saved := hints.listed:
        large = set(themes.of_phrase.values())
        themes = folded(as_saved(subjects, large, aspects + words, saved, space), saved)
    placed = ((themes.decide(topic)[0], topic) for topic in topics())
    return replace(
        themes,
        problems=find_problems(placed, space, product.aspects),
        typicality=typicality_of(themes.of_phrase, aspects + words),
        people=people_among(aspects.keys() - parts, space),
    )


def themes_by_spelling(topics: Topics, reviews: int, hints: Hints) -> Themes:
    """For a model that embeds no phrases: a theme is the spellings of one aspect."""
    uses, listed = Counter(topic.aspect for topic in topics()), hints.listed
    phrases = [*(p for p in commonest(uses) if p in listed), *sorted(listed), *commonest(uses)]
    known, names = set(map(spelling, phrases)), dict[str, str]()
    of_phrase = {
        phrase: names.setdefault(singular(spelling(phrase), known), listed.get(phrase, phrase))
        for phrase in phrases
    }
    themes = Themes(of_phrase | dict(listed), *find_product(topics, None, hints))
    return _folded(themes, topics, reviews, listed)


def _folded(themes: Themes, topics: Topics, reviews: int, listed: Mapping[str, str]) -> Themes:
    """With the themes of too few reviews in OTHER, unless they are saved ones or all there is."""
    saved, fewest = set(listed.values()), min(FEWEST, 1 + reviews // REVIEWS_A_STEP)
    if saved:
        fewest = min(FEWEST_IF_NEW, fewest + reviews // REVIEWS_A_STEP_IF_NEW)
    sources: dict[str, set[int]] = defaultdict(set)
    blamed = set()
    for topic in topics():
        theme = themes.decide(topic)[0]
        if len(sources[theme]) < fewest:
            sources[theme].add(topic.source)
        if topic.is_complaint:
            blamed.add(theme)
    found = sources.keys() - {WHOLE, OTHER}
    rare = {theme for theme in found - saved if len(sources[theme]) < fewest}
    if (blamed & found or found) <= rare:  # there would be nothing to rank
        rare = set()
    kept = (found - rare) | saved | {WHOLE}
    return replace(
        themes,
        of_phrase={p: theme if theme in kept else OTHER for p, theme in themes.of_phrase.items()},
        new=frozenset(kept - saved - {WHOLE} if saved else ()),
    )
