"""The sentences with which the page and the summary open. A theme in them is a link."""

from collections.abc import Iterator
from urllib.parse import urlencode

from markupsafe import Markup

from sentihop.display.wording import count, listed, percent
from sentihop.reviews.findings.differences import ANY
from sentihop.reviews.findings.summary import OTHER, WHOLE, Summary, Theme
from sentihop.reviews.outputs import differences, requests

NAMED = 3  # themes or problems in a sentence
FEW = 10  # complaints, of the first theme. With fewer, the order is mostly chance.
TITLES = {WHOLE: "the product as a whole", OTHER: "other matters"}


def headlines(summary: Summary) -> list[Markup]:
    if summary.complaint is None or summary.praise is None:
        return [
            sentence
            for label, name in enumerate(summary.labels)
            for sentence in _commonest(summary, label, f"The label “{name}” goes most often to")
        ]
    # A category may be named for a fault, such as "Crashes".
    praised = "Most praise is counted under" if summary.has_categories else "Most praise goes to"
    return [
        *_complaints(summary, summary.complaint),
        *_largest_problem(summary, summary.complaint),
        *_costliest(summary, summary.complaint),
        *_changed(summary, summary.complaint),
        *requests.headline(summary),
        *_commonest(summary, summary.praise, praised),
        *_new(summary, summary.complaint, summary.praise),
        *_unlisted(summary, summary.complaint),
        *_product(summary),
    ]


def _complaints(summary: Summary, complaint: int) -> Iterator[Markup]:
    """The three themes with the most complaints, each with its problems unless it is in a tie."""
    ties = _ties(summary, complaint)
    if not ties and (reviews := summary.total.counts[complaint]):
        rest = "none about a category" if summary.has_categories else "no theme recurs in them"
        if not (summary.other and summary.other.counts[complaint]):
            rest = "only of the product as a whole"
        yield Markup(f"There are complaints in {_part(summary, reviews)}, but {rest}.")
    elif not ties:
        yield Markup("No complaint was found.")
    for place, (reviews, tied) in enumerate(ties.items()):
        names, are_several = _names(summary, tied, complaint), len(tied) > 1
        opening = ["People complain most about", "Next {}", "Then {}"][place]
        opening = opening.format("come" if are_several else "comes")
        figure = _part(summary, reviews, are_several, is_short=place > 0)
        problems = "" if are_several else _problems(tied[0])
        yield Markup("{} {}, in {}.{}").format(opening, names, figure, problems)
    if len(ties) > 1 and max(ties) < FEW:
        yield Markup("With so few complaints, this order may be chance.")


def _problems(theme: Theme) -> str:
    named = [f"“{p.name}” ({p.reviews:,})" for p in theme.main_problems[:NAMED] if p.reviews > 1]
    verb = "problems are" if len(named) > 1 else "problem is"
    return f" The main {verb} {listed(named)}." if named else ""


def _largest_problem(summary: Summary, complaint: int) -> Iterator[Markup]:
    """It can be in a theme that the sentences before it do not reach."""
    told = [tied[0] for tied in _ties(summary, complaint).values() if len(tied) == 1]
    firsts = [(problem, theme) for theme in summary.themes for problem in theme.main_problems[:2]]
    largest = sorted(firsts, key=lambda pair: -pair[0].reviews)[:2]
    if len(largest) > 1 and largest[0][0].reviews > largest[1][0].reviews:
        problem, theme = largest[0]
        if all(theme is not other for other in told):
            yield Markup("The commonest single problem is “{}”, under {}, in {}.").format(
                problem.name,
                _link(summary, theme.name, complaint),
                _part(summary, problem.reviews, is_short=True),
            )


def _commonest(summary: Summary, label: int, opening: str) -> Iterator[Markup]:
    if not (ties := _ties(summary, label)):
        return
    (highest, tied), *others = ties.items()
    figure = _part(summary, highest, len(tied) > 1)
    sentence = Markup("{} {}, in {}.").format(opening, _names(summary, tied, label), figure)
    if others:
        named = ", then ".join(
            f"{_names(summary, tie, label)} ({reviews:,}{' each' if len(tie) > 1 else ''})"
            for reviews, tie in others
        )
        sentence += Markup(f" Next {'are' if len(others[0][1]) > 1 else 'is'} {named}.")
    yield sentence


def _new(summary: Summary, complaint: int, praise: int) -> Iterator[Markup]:
    if new := [theme for theme in summary.themes if theme.is_new]:
        label = complaint if new[0].counts[complaint] else praise
        yield Markup("New since the themes were saved: {}.").format(_names(summary, new, label))


def _unlisted(summary: Summary, complaint: int) -> Iterator[Markup]:
    """What shows that a list of categories lacks one, or has one too many."""
    other = summary.other
    if summary.has_categories and other and (reviews := other.counts[complaint]):
        yield Markup("In {}, a complaint fits {}.{}").format(
            _part(summary, reviews, is_short=True),
            _link(summary, OTHER, complaint, "none of the categories"),
            _problems(other),
        )
    if empty := [theme.name for theme in summary.themes if not theme.reviews]:
        *others, last = empty
        names = f"{', '.join(others)} or {last}" if others else last
        yield Markup("No opinion was found on {}.").format(names)


def _product(summary: Summary) -> Iterator[Markup]:
    if names := [f"“{name}”" for name in summary.product[:NAMED]]:
        more = len(summary.product) - NAMED
        yield Markup("{} {} the product itself, which is not ranked.").format(
            listed(names + [count(more, "other name")] * (more > 0)),
            "stand for" if len(names) > 1 else "stands for",
        )


def _ties(summary: Summary, label: int) -> dict[int, list[Theme]]:
    """The highest counts of a label, each with the themes that have it."""
    counts = sorted((theme.counts[label] for theme in summary.themes), reverse=True)[:NAMED]
    return {n: [t for t in summary.themes if t.counts[label] == n] for n in counts if n}


def _part(summary: Summary, reviews: int, is_each: bool = False, is_short: bool = False) -> str:
    """Such as "42 of 220 reviews (19%)", or for short "42 reviews (19%)"."""
    part = reviews / summary.reviews
    whole = f"{reviews:,} of {count(summary.reviews, 'review')}"
    figure = percent(part, 0 if part >= 0.1 else 1) if part >= 0.001 else "under 0.1%"
    return f"{count(reviews, 'review') if is_short else whole}{' each' * is_each} ({figure})"


def _names(summary: Summary, tied: list[Theme], label: int) -> Markup:
    names = [_link(summary, theme.name, label) for theme in tied[:NAMED]]
    if len(tied) > NAMED:
        names.append(Markup(count(len(tied) - NAMED, "other theme")))
    return Markup(listed(names))


def _costliest(summary: Summary, complaint: int) -> Iterator[Markup]:
    clear = [(t.cost, t.name) for t in summary.themes if t.cost and t.cost.low > 0]
    if clear:
        # By the interval's lower end, so that a rare theme does not win by chance.
        cost, name = max(clear, key=lambda pair: pair[0].low)
        yield Markup(
            "A complaint about {} goes with {:.1f} fewer stars ({:.1f} to {:.1f}), with the other "
            "themes held fixed."
        ).format(_link(summary, name, complaint), *cost)


def _changed(summary: Summary, complaint: int) -> Iterator[Markup]:
    for change in differences.leading(summary):
        filters = differences.filters_of(summary, change)
        link = _link(summary, change.theme, complaint, **filters)
        subject = "of any kind" if change.theme == ANY else Markup("about {}").format(link)
        yield Markup("Complaints {} {}.").format(subject, differences.claim(summary, change))
    yield from map(Markup.escape, differences.nothing_shown(summary))


def _link(summary: Summary, theme: str, label: int, text: str = "", /, **filters: str) -> Markup:
    values = {"theme": theme, "label": summary.labels[label], **filters}
    query = urlencode(values, errors="replace")
    return Markup('<a href="?{}"><bdi>{}</bdi></a>').format(query, text or TITLES.get(theme, theme))
