"""How many reviews each theme and each problem has, in all and in each cell."""

from collections import Counter, defaultdict

import numpy as np

from sentihop.reviews.findings.differences import ANY
from sentihop.reviews.findings.store import ReviewStore
from sentihop.reviews.findings.summary import OTHER, Problem, Theme
from sentihop.reviews.findings.themes.grouping import Themes
from sentihop.reviews.findings.themes.phrases import commonest
from sentihop.reviews.findings.themes.topics import Topic


def count_reviews(
    store: ReviewStore, grouped: Themes, cell_of: np.ndarray
) -> tuple[list[Theme], Theme, list[Problem]]:
    """The themes, ANY and the problems. The lists follow the numbers in the table `placed`."""
    phrases, wordings = _place(store, grouped, cell_of)
    labels = len(store.labels)
    themes = [
        Theme(name, commonest(uses), [0] * labels, is_new=name in grouped.new)
        for name, uses in [*phrases.items(), (ANY, Counter())]  # ANY is -1 in the view `marks`
    ]
    query = "SELECT theme, count(DISTINCT review) FROM marks GROUP BY theme"
    for theme, reviews in store.database.execute(query):
        themes[theme].reviews = reviews
    query = "SELECT theme, cell, label, count(*) FROM marks GROUP BY 1, 2, 3 ORDER BY 1, 2"
    for theme, cell, label, reviews in store.database.execute(query):
        themes[theme].counts[label] += reviews
        themes[theme].cells.setdefault(cell, [0] * labels)[label] = reviews

    problems = [Problem(name, commonest(uses)) for (_, name), uses in wordings.items()]
    query = """SELECT problem, cell, count(DISTINCT review)
        FROM opinions JOIN placed ON opinion = opinions.rowid
        WHERE problem IS NOT NULL GROUP BY 1, 2 ORDER BY 1, 2"""
    for number, cell, reviews in store.database.execute(query):
        problems[number].reviews += reviews
        problems[number].cells[cell] = reviews
    for (number, _), problem in zip(wordings, problems, strict=True):
        themes[number].problems.append(problem)
    for counted in themes:
        counted.problems.sort(
            key=lambda problem: (problem.name == OTHER, -problem.reviews, problem.name)
        )
    return themes[:-1], themes[-1], problems


def _place(
    store: ReviewStore, grouped: Themes, cell_of: np.ndarray
) -> tuple[dict[str, Counter[str]], dict[tuple[int, str], Counter[str]]]:
    """Fill the table `placed`. Gives the phrases of each theme, and of each theme's problems."""
    phrases = defaultdict(Counter, {name: Counter[str]() for name in grouped.categories})
    wordings: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    themes = {name: number for number, name in enumerate(phrases)}
    problems: dict[tuple[int, str], int] = {}
    opinions = store.database.execute("SELECT rowid, review FROM opinions ORDER BY rowid")
    for (opinion, review), topic in zip(opinions, store.topics(), strict=True):
        place = grouped.place(topic)
        theme, problem = themes.setdefault(place.theme, len(themes)), None
        phrases[place.theme].update([] if place.phrase in grouped.people else [place.phrase])
        if place.problem:
            problem = problems.setdefault((theme, place.problem), len(problems))
            wordings[theme, place.problem][topic.words] += 1
        typicality = float(place.typicality) + _words_shared(topic, place.problem or place.theme)
        placed = opinion, theme, int(cell_of[review]), problem, typicality, place.request
        store.database.execute("INSERT INTO placed VALUES (?, ?, ?, ?, ?, ?)", placed)
    return phrases, wordings


def _words_shared(topic: Topic, name: str) -> float:
    """From 0 to 1. A quote with the words of its problem or theme shows at once why it is there."""
    words = set(name.casefold().split())
    return len(words & {*topic.aspect.split(), *topic.words.split()}) / max(1, len(words))
