"""How well themes match the categories that a corpus gives its opinions."""

from collections import Counter
from collections.abc import Hashable, Sequence

from sentihop.core.records import Opinion
from sentihop.reviews.findings.themes.clusters import Embed
from sentihop.reviews.findings.themes.grouping import find_themes
from sentihop.reviews.findings.themes.phrases import singular, spelling, topic_of


def grouping_scores(opinions: Sequence[Opinion], embed: Embed) -> dict[str, float]:
    """B-cubed F1 in percent, of "themes" and of "spelling", over the opinions with a category.

    By spelling, an opinion without an aspect goes by its words. Those that have neither are one
    group, as they are one theme.
    """
    marked = [opinion for opinion in opinions if isinstance(opinion.category, str)]
    categories, topics = [opinion.category for opinion in marked], list(map(topic_of, marked))
    themes = find_themes(lambda: topics, len({opinion.text for opinion in marked}), embed)
    spelled = [spelling(opinion.aspect or opinion.words or "") for opinion in marked]
    known = set(spelled)
    return {
        "themes": b_cubed_f1([themes.place(topic)[0] for topic in topics], categories),
        "spelling": b_cubed_f1([singular(word, known) for word in spelled], categories),
    }


def b_cubed_f1(found: Sequence[Hashable], true: Sequence[Hashable]) -> float:
    """The harmonic mean of the items' mean precision and mean recall, in percent."""
    both = Counter(zip(found, true, strict=True))
    found_sizes, true_sizes = Counter(found), Counter(true)
    precision = sum(n * n / found_sizes[group] for (group, _), n in both.items()) / len(found)
    recall = sum(n * n / true_sizes[group] for (_, group), n in both.items()) / len(found)
    return 200 * precision * recall / (precision + recall)
