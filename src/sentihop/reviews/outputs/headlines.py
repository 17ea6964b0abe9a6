"""The sentences with which the page opens. Each theme in them is a link to its reviews."""

from collections.abc import Iterator
from urllib.parse import urlencode

from markupsafe import Markup

from sentihop.display.wording import count, listed
from sentihop.reviews.findings.summary import OTHER, WHOLE, Change, Summary, Theme
from sentihop.reviews.outputs.terminal import describe_change, percent

NAMED = 3  # themes in a sentence
TITLES = {WHOLE: "the product as a whole", OTHER: "matters too rare for a theme"}


def headlines(summary: Summary) -> list[Markup]:
    if summary.complaint is None or summary.praise is None:
        return [
            sentence
            for label, name in enumerate(summary.labels)
            for sentence in _commonest(summary, label, f"The label “{name}” goes most often to")
        ]
    complaints = [*_commonest(summary, summary.complaint, "People complain most about")]
    return [
        *(complaints or [Markup("No theme has a complaint.")]),
        *_costliest(summary, summary.complaint),
        *_changed(summary, summary.complaint),
        *_commonest(summary, summary.praise, "Most praise goes to"),
    ]


def preposition(change: Change) -> str:
    """What goes before `Summary.where`: "in North", but "since 2025-04"."""
    return "" if change.within is None and len(change.groups) > 1 else "in "


def filters_of(summary: Summary, change: Change) -> dict[str, str]:
    """The page's query that chooses the groups of a change."""
    within = {} if change.within is None else {"by2": summary.groupings[1].names[change.within]}
    return {f"by{change.grouping + 1}": summary.where(change._replace(within=None))} | within


def _commonest(summary: Summary, label: int, opening: str) -> Iterator[Markup]:
    counts = sorted((theme.counts[label] for theme in summary.themes), reverse=True)[:NAMED]
    ties = {n: [t for t in summary.themes if t.counts[label] == n] for n in counts if n}
    if not ties:
        return
    (highest, tied), *others = ties.items()
    figure = f"{highest:,} of {count(summary.reviews, 'review')}{' each' if len(tied) > 1 else ''}"
    part = highest / summary.reviews
    figure += f" ({percent(part)})" if part >= 0.1 else f" ({part:.1%})"
    sentence = Markup("{} {}, in {}.").format(opening, _names(summary, tied, label), figure)
    if others:
        named = ", then ".join(
            f"{_names(summary, tie, label)} ({reviews:,}{' each' if len(tie) > 1 else ''})"
            for reviews, tie in others
        )
        sentence += Markup(f" Next {'are' if len(others[0][1]) > 1 else 'is'} {named}.")
    yield sentence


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
    firsts: dict[str, Change] = {}
    for change in summary.changes:
        firsts.setdefault(change.theme, change)
    for change in list(firsts.values())[: NAMED - 1]:
        yield Markup("Complaints about {} are {} {}{}.").format(
            _link(summary, change.theme, complaint, **filters_of(summary, change)),
            "more common" if change.is_higher else "less common",
            preposition(change),
            describe_change(summary, change),
        )
    if summary.comparisons and not summary.changes:
        columns = " or ".join(grouping.column for grouping in summary.groupings)
        yield Markup("No theme's complaints differ by {} beyond noise.").format(columns)


def _link(summary: Summary, theme: str, label: int, **filters: str) -> Markup:
    values = {"theme": theme, "label": summary.labels[label], **filters}
    query = urlencode(values, errors="replace")
    return Markup('<a href="?{}"><bdi>{}</bdi></a>').format(query, TITLES.get(theme, theme))
