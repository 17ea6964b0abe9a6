"""Themes of opinions that each stand in a review of their own."""

from sentihop.reviews.findings.themes.grouping import find_themes
from sentihop.reviews.findings.themes.product import Hints
from sentihop.reviews.findings.themes.space import Space
from sentihop.reviews.findings.themes.topics import Topic
from tests.reviews.findings.made_up import embed

SPACE = Space(embed)
TOPICS = [
    Topic(aspect, "bad") for aspect in ("tea", "tea", "chai", "zipper", "zip", "zipper", "jam")
]


def complaints(*counted):
    """From an aspect, its words, and how many reviews have that."""
    return [Topic(a, words, is_complaint=True) for a, words, count in counted for _ in range(count)]


def themes_of(topics, listed=None, space=SPACE, **hints):
    numbered = [topic._replace(source=number) for number, topic in enumerate(topics)]
    return find_themes(lambda: numbered, len(topics), space, Hints(listed or {}, **hints))


def placed(topics, listed=None, **hints):
    themes = themes_of(topics, listed, **hints)
    return [themes.place(topic).theme for topic in topics]
