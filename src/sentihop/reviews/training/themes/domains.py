"""The corpora whose opinions have categories, and the themes that those categories stand for."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from sentihop.core.records import Opinion
from sentihop.corpus.locations import published_files
from sentihop.reviews.findings.summary import WHOLE
from sentihop.reviews.findings.themes.topics import Topic, topic_of
from sentihop.reviews.training.corpora import CORPORA, OpinionCorpus, opinion_rows


class Domain(NamedTuple):
    corpus: OpinionCorpus
    # A pattern of the corpus's categories -> their theme. The first that matches counts, and an
    # opinion whose category matches none is left out. A theme with the name of a common one is
    # that one.
    themes: Mapping[str, str]


class Labelled(NamedTuple):
    topic: Topic
    theme: str


_EVERYWHERE = {
    r".* prices?": "price",
    r"(hotel|course|phone|food|airline) (general|recommendation)": WHOLE,
}
_FOOD = {
    "food quality": "food quality",
    "food style_options": "style and options",
    "amazon availability": "where to buy",
    "shipment delivery": "delivery",
    "shipment quality": "packaging",
}
_COURSES = {rf"({name}) .*": name for name in ("assignments", "grades", "material")}
_COURSES |= {"faculty .*": "teachers", "platform .*": "platform", "presentation .*": "presentation"}
_HOTELS = {
    ".* cleanliness": "cleanliness",
    "facilities .*": "facilities",
    "food_drinks .*": "food and drinks",
    "location .*": "location",
    "room_amenities .*": "room amenities",
    "rooms .*": "rooms",
    "service .*": "staff",
}
_PARTS = ("battery", "camera", "company", "hardware", "platform", "software")
_PHONES = {f"{name} .*": name for name in _PARTS} | {
    "display .*": "screen",
    "cpu .*": "processor",
    "phone connectivity": "connectivity",
    "phone design_features": "design and features",
    "phone operation_performance": "performance",
    "phone quality": "build",
    "phone usability": "usability",
}
_ON_BOARD = ("cleanliness", "entertainment", "food", "seat comfort")
_FLIGHTS = {f"onboard {name}": name for name in _ON_BOARD} | {
    "onboard seat legroom": "legroom",
    "airline service": "staff",
    "airport operation baggage": "baggage",
    "airport operation boarding": "boarding",
    "airport operation check_in": "check-in",
    "punctuality general": "delays",
}
DOMAINS = {
    "food": Domain(CORPORA["food"], _EVERYWHERE | _FOOD),
    "courses": Domain(CORPORA["courses"], _EVERYWHERE | _COURSES),
    "hotels": Domain(CORPORA["hotels"], _EVERYWHERE | _HOTELS),
    "phones": Domain(CORPORA["phones"], _EVERYWHERE | _PHONES),
    "flights": Domain(CORPORA["flightabsa"], _EVERYWHERE | _FLIGHTS),
}


def read_domain(domain: Domain, root: Path) -> tuple[list[Labelled], list[Labelled]]:
    """The opinions to learn from, and those of the test split.

    ROAST repeats reviews within and across its splits. Each counts only where it first stands.
    """
    first: dict[str, tuple[int, str, str]] = {}
    learned: list[Labelled] = []
    tested: list[Labelled] = []
    for split, (name,) in domain.corpus.files.items():
        rows = opinion_rows(published_files({name: name}, root)[name], split)
        for opinion in dict.fromkeys(Opinion(*list(row.values())[1:]) for row in rows):
            letters = re.sub(r"\W", "", opinion.text.casefold())
            review, *place = first.setdefault(letters, (len(first), split, opinion.text))
            topic, theme = topic_of(opinion, review), _theme(opinion.category or "", domain)
            if place == [split, opinion.text] and theme and (topic.aspect or topic.words):
                (tested if split == "test" else learned).append(Labelled(topic, theme))
    return learned, tested


def _theme(category: str, domain: Domain) -> str | None:
    matches = (name for pattern, name in domain.themes.items() if re.fullmatch(pattern, category))
    return next(matches, None)
