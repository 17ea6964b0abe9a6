"""What people ask for: the requests that mean the same, under one name."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from sentihop.reviews.findings.themes.clusters import clusters_of
from sentihop.reviews.findings.themes.phrases import Topics, commonest
from sentihop.reviews.findings.themes.space import Space, mean_of, unit

CUT = 0.62  # the cosine down to which requests are one
A_WORD = 0.02  # of its cosine with the others, which a name loses for each word


def find_requests(topics: Topics, space: Space, product: Collection[str]) -> dict[str, str]:
    """The name of the request that each phrase makes. `product` has the aspects of the whole."""
    uses, aspects = Counter[str](), defaultdict[str, Counter[str]](Counter)
    for topic in topics():
        if topic.asked:
            uses[topic.asked] += 1
            aspects[topic.asked].update([] if topic.aspect in product else [topic.aspect])

    def vectors(phrases: Sequence[str]) -> np.ndarray:
        """What is asked for counts as much as the whole phrase, so "please add" joins nothing."""
        things = [(commonest(aspects[phrase]) or [phrase])[0] for phrase in phrases]
        return unit(space.base(phrases) + space.base(things))

    names = {phrase: phrase for phrase in uses}
    for cluster in clusters_of(uses, vectors, CUT):
        phrases = commonest(cluster)
        lengths = np.array([len(phrase.split()) for phrase in phrases])
        fitness = space.base(phrases) @ mean_of(cluster, space.base) - A_WORD * lengths
        names |= dict.fromkeys(phrases, phrases[fitness.argmax()])
    return names
