"""The problems under each theme: its complaints, grouped by what they say is wrong."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from sentihop.reviews.findings.summary import OTHER, POOR, POOR_IN_GENERAL, SOMETHING_MISSING, WHOLE
from sentihop.reviews.findings.themes.clusters import clusters_of, nearest
from sentihop.reviews.findings.themes.common_themes import PERSON, listed_problems
from sentihop.reviews.findings.themes.cores import cores_of
from sentihop.reviews.findings.themes.names import is_presentable, name_of
from sentihop.reviews.findings.themes.phrases import commonest, runs_in, singular, spelling
from sentihop.reviews.findings.themes.space import Embed, Space
from sentihop.reviews.findings.themes.topics import Topic
from sentihop.reviews.findings.themes.typicality import Complaint, typicalities

CUT = 0.5  # the cosine down to which words are one problem,
JOINING = 0.55  # and the base's, down to which rare words follow the nearest that have a problem
GUIDES = 500  # of the commonest such words
FEW = 5  # complaints of a theme, up to which a single one may name a problem
MISSING, TOO_FEW, LITTLE_CHOICE = "missing", "not enough", "little choice"  # common problems
# Problems that say little without their aspect: their name with one, and without.
VAGUE = {
    POOR: ("poor {}", POOR_IN_GENERAL),
    MISSING: ("no {}", SOMETHING_MISSING),
    TOO_FEW: ("not enough {}", TOO_FEW),
}
TELLING = 0.05  # the share of such a problem from which an aspect stands alone
_LACKING = re.compile(r"(?:\S+ ){0,2}?(?:no|lack of|lacks|without) (?:any |an? )?(.+)")


class Found(NamedTuple):
    problem: str
    typicality: float  # from 0 to 1


Problems = Mapping[str, Mapping[Complaint, Found]]  # by theme


def find_problems(
    placed: Iterable[tuple[str, Topic]], space: Space, product: Collection[str]
) -> Problems:
    """`placed` gives each opinion with its theme, and `product` has the aspects of the whole."""
    complaints: dict[str, Counter[Complaint]] = defaultdict(Counter)
    aspects, words = Counter[str](), Counter[str]()
    for theme, topic in placed:
        aspects[topic.aspect] += 1
        if topic.is_complaint:
            complaints[theme][topic.aspect, topic.words] += 1
            words[topic.words] += 1
    phrases = [*commonest(aspects), *commonest(words)]
    space.embed_all(phrases)  # one large call is far faster than one for each problem
    kinds = space.common_themes(phrases)
    parts = [a for a in commonest(aspects) if a not in product and kinds[a] != PERSON]
    cores, problems = cores_of(Counter({part: aspects[part] for part in parts})), {}
    for theme, uses in complaints.items():
        plain = {key: _plainly(key, cores) for key in uses}
        plain_uses = Counter(plain[key] for key in uses.elements())
        named = _with_aspects(_names(theme, plain_uses, cores, space), plain_uses, cores, theme)
        names = {key: named[plain[key]] for key in uses}
        found = typicalities(names, uses, space)
        problems[theme] = {key: Found(names[key], typicality) for key, typicality in found.items()}
    return problems


def _plainly(complaint: Complaint, parts: Collection[str]) -> Complaint:
    """The words "had no showers" say the same as the aspect "showers" with "missing"."""
    lacking = _LACKING.fullmatch(complaint[1])
    if lacking and complaint[1] not in listed_problems():
        for thing in runs_in(lacking[1], parts)[:1]:
            if lacking[1].startswith(thing):
                return thing, MISSING
    return complaint


def _names(
    theme: str, uses: Counter[Complaint], cores: Mapping[str, str], space: Space
) -> dict[Complaint, str]:
    if theme == WHOLE:
        return dict.fromkeys(uses, POOR)
    fewest = 1 if uses.total() <= FEW else 2
    # Where the theme says nothing, the news is what a complaint is about.
    parts = Counter(aspect for aspect, _ in uses.elements() if theme == OTHER and aspect in cores)
    subjects = _clustered(parts, space.fine_vectors, fewest)
    others = Counter(words for aspect, words in uses.elements() if aspect not in subjects)
    problems = _problems(others, space, fewest)

    def name(aspect: str, words: str) -> str:
        problem = subjects.get(aspect) or problems.get(words, POOR)
        judged = (listed_problems().get(f"{POOR} {word}") for word in aspect.split())
        return LITTLE_CHOICE if problem == POOR and LITTLE_CHOICE in judged else problem

    return {complaint: name(*complaint) for complaint in uses}


def _problems(words: Counter[str], space: Space, fewest: int) -> dict[str, str]:
    """The problem that each phrase names: a common one, or else that of its cluster."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    verdicts = space.verdicts(commonest(words))
    for phrase, problem in space.common_problems(commonest(words)).items():
        groups[problem or (POOR if phrase in verdicts else OTHER)][phrase] = words[phrase]
    unknown = groups.pop(OTHER, Counter())
    names = _clustered(unknown, space.problem_vectors, fewest)
    for problem, members in groups.items():
        # The list's name may be too narrow, if the reviews never use it: old food is not "dated".
        is_used = problem in VAGUE or any(problem.split()[-1] in phrase for phrase in members)
        plain = Counter({p: uses for p, uses in members.items() if p in listed_problems()})
        names |= dict.fromkeys(members, problem if is_used else name_of(plain) or problem)
    if guides := [p for p in commonest(words) if names[p] not in (OTHER, POOR)][:GUIDES]:
        left = [phrase for phrase, name in names.items() if name == OTHER]
        near = nearest(left, guides, space.base)
        names |= {p: names[guide] for p, (guide, cosine) in near.items() if cosine >= JOINING}
    return names


def _clustered(uses: Counter[str], vectors: Embed, fewest: int) -> dict[str, str]:
    names = dict.fromkeys(commonest(uses), OTHER)
    for cluster in clusters_of(uses, vectors, CUT):
        if cluster.total() >= fewest:
            names |= dict.fromkeys(cluster, name_of(cluster) or OTHER)
    return names


def _with_aspects(
    names: dict[Complaint, str], uses: Counter[Complaint], cores: Mapping[str, str], theme: str
) -> dict[Complaint, str]:
    """A vague problem is split by its commoner aspects: "no showers", "poor coffee"."""
    for vague, (form, rest) in VAGUE.items():
        alike = Counter({key: count for key, count in uses.items() if names[key] == vague})
        about: dict[str, Counter[str]] = defaultdict(Counter)
        for (aspect, _), count in alike.items():
            about[cores.get(aspect, "")][aspect] += count
        fewest, named = max(1 if uses.total() <= FEW else 2, TELLING * alike.total()), {}
        for core, spellings in about.items():
            name, spelled = core if is_presentable(core) else "", {spelling(core), spelling(theme)}
            # Under food, "poor food" says nothing, but "no food" does.
            is_empty = vague == POOR and len({singular(word, spelled) for word in spelled}) == 1
            if name and theme != WHOLE and not is_empty and spellings.total() >= fewest:
                named[core] = form.format(name_of(spellings) or name)
        names |= {key: named.get(cores.get(key[0], ""), rest) for key in alike}
    return names
