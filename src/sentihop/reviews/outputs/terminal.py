"""What a file of reviews comes to, as text that can be pasted into a message."""

from collections.abc import Callable, Iterator
from functools import partial
from shutil import get_terminal_size
from textwrap import shorten

from sentihop.display.wording import count, listed, percent, printable
from sentihop.reviews.findings.summary import Agreement, Estimate, Quote, Summary, Theme, share
from sentihop.reviews.outputs import differences
from sentihop.reviews.outputs.headlines import headlines
from sentihop.reviews.outputs.layout import table, wrapped

PRAISED_THEMES, COMPARED_THEMES, SHOWN_PROBLEMS, SHOWN_REQUESTS = 3, 3, 4, 5
QUOTE_WIDTH = 160
SHOWN_GROUPS = 50  # beside periods
ASSOCIATION = (
    "Stars lost: how many fewer stars a review with this complaint has, with the other themes held "
    "fixed. It is an association, and no promise of what a fix would gain."
)


def overview(summary: Summary) -> str:
    reviews = count(sum(summary.outcomes.values()), "review")
    outcomes = [f"{amount:,} {outcome}" for outcome, amount in summary.outcomes.items() if amount]
    themes = (
        "your categories" if summary.has_categories else count(len(summary.all_themes), "theme")
    )
    found = f"{count(summary.opinions, 'opinion')} in {themes}"
    told = f"{reviews}{': ' + listed(outcomes) if outcomes else ''}. {found}."
    repeats = f" The counts include {count(summary.duplicates, 'duplicate review')}."
    return told + repeats if summary.duplicates else told


def describe_summary(summary: Summary, top: int) -> str:
    """Lines are broken for a terminal, and stay whole in a file or a pipe."""
    width, themes = get_terminal_size((0, 0)).columns, summary.themes[:top]
    if not summary.opinions:
        return wrapped(overview(summary), width)
    sentences = (f"- {sentence.striptags()}" for sentence in headlines(summary))
    parts = [
        [wrapped(overview(summary), width), *(wrapped(line, width, 0, 2) for line in sentences)],
        _to_fix(summary, themes, width),
        _asked_for(summary, min(top, SHOWN_REQUESTS), width),
        _praised(summary, min(top, PRAISED_THEMES), width),
        _ranking(summary, summary.themes if summary.has_categories else themes, width),
        _agreement(summary.agreement, width) if summary.agreement else [],
        *(_groups(summary, at, themes, width) for at in range(len(summary.groupings))),
        _differences(summary, top, width),
    ]
    return "\n\n".join(filter(None, map("\n".join, parts)))


def problems_of(theme: Theme) -> str:
    """Such as "little choice 41, stale 18"."""
    return ", ".join(f"{p.name} {p.reviews:,}" for p in theme.main_problems[:SHOWN_PROBLEMS])


def _to_fix(summary: Summary, themes: list[Theme], width: int) -> Iterator[str]:
    """Each theme with its problems and a quote, or with a quote for each label that is no pole."""
    if (complaint := summary.complaint) is None:
        for theme in themes:
            yield wrapped(_marked(theme), width, 0, 2)
            for label, title in summary.titles.items():
                yield from _quoted(summary, _clearest(theme, label), width, f"{title}: ")
        return
    ranked = [theme for theme in themes if theme.counts[complaint]]
    shown = [(f"{rank}. ", theme) for rank, theme in enumerate(ranked, 1)]
    # What is in no theme matters if a category may be missing, or if there is nothing else.
    rest = [summary.other] * summary.has_categories if ranked else [summary.other, summary.whole]
    shown += [("", theme) for theme in rest if theme and theme.counts[complaint]]
    if shown:
        yield wrapped("What to fix first, counted in reviews", width)
    for rank, theme in shown:
        problems, named = theme.main_problems, problems_of(theme)
        line = f"{rank}{_marked(theme)}, {count(theme.counts[complaint], 'review')}"
        yield wrapped(f"{line}: {named}" if named else line, width, 0, 3)
        quote = problems[0].quote if problems else _clearest(theme, complaint)
        yield from _quoted(summary, quote, width)


def _asked_for(summary: Summary, limit: int, width: int) -> Iterator[str]:
    """Beside requests that several reviews make, those of a single one are only counted."""
    repeated = [request for request in summary.requests if request.reviews > 1]
    shown = (repeated or summary.requests)[:limit]
    if shown:
        yield wrapped("What people ask for, counted in reviews", width)
    for rank, request in enumerate(shown, 1):
        yield wrapped(f"{rank}. {request.name}, {count(request.reviews, 'review')}", width, 0, 3)
        yield from _quoted(summary, request.quotes[0], width)
    if left := len(summary.requests) - len(shown):
        yield wrapped(f"and {count(left, 'more request')}, which the workbook shows", width)


def _praised(summary: Summary, limit: int, width: int) -> Iterator[str]:
    if (praise := summary.praise) is None:
        return
    praised = (theme for theme in summary.themes if theme.counts[praise])
    for rank, theme in enumerate(sorted(praised, key=lambda t: -t.counts[praise])[:limit], 1):
        if rank == 1:
            yield "Most praised"
        line = f"{rank}. {_marked(theme)}, {count(theme.counts[praise], 'review')}"
        yield wrapped(line, width, 0, 3)
        yield from _quoted(summary, _clearest(theme, praise), width)


def _clearest(theme: Theme, label: int) -> Quote | None:
    return next((quote for quote in theme.quotes if quote.label == label), None)


def _quoted(summary: Summary, quote: Quote | None, width: int, lead: str = "") -> Iterator[str]:
    """A sentence that is too long starts a little before what is marked in it."""
    if quote:
        start, (first, last) = (quote.opinion or quote.aspect or (0, 0))[0], quote.sentence
        left = max(first, min(start - 60, last - QUOTE_WIDTH))
        if left > first:  # with a whole word
            left = max(left, quote.text.find(" ", left, start) + 1)
        sentence = ("…" if left > first else "") + printable(quote.text[left:last])
        shown = shorten(sentence, QUOTE_WIDTH + 1, placeholder="…")
        shown = shown if shown.strip("…") else f"{sentence[:QUOTE_WIDTH]}…"  # it has no spaces
        yield wrapped(f"{lead}“{shown}” ({summary.unit} {quote.line})", width, 3, 1)


def _ranking(summary: Summary, themes: list[Theme], width: int) -> Iterator[str]:
    (first, title), *others = summary.titles.items()
    has_costs = any(theme.cost for theme in themes)

    def form(has_intervals: bool, labels: list[tuple[int, str]]) -> list[list[str]]:
        def figure(estimate: Estimate | None, style: Callable[[float], str]) -> str:
            pattern = "{} ({} to {})" if has_intervals else "{}"
            return pattern.format(*map(style, estimate)) if estimate else ""

        header = ["theme", title, "share (95% interval)" if has_intervals else "share"]
        rows = [[*header, *["stars lost"] * has_costs, *(name for _, name in labels)]]
        for theme in [*themes, *summary.all_themes[len(summary.themes) :]]:
            part = share(theme.counts[first], summary.reviews)
            row = [
                _marked(theme),
                f"{theme.counts[first]:,}",
                figure(part, partial(percent, digits=1)),
            ]
            row += [figure(theme.cost, "{:z.2f}".format)] * has_costs
            rows.append(row + [f"{theme.counts[label]:,}" for label, _ in labels])
        return rows

    yield table([form(True, others), form(True, others[:1]), form(False, others)], width)
    if has_costs:
        yield wrapped(ASSOCIATION, width)


def _agreement(agreement: Agreement, width: int) -> Iterator[str]:
    column, levels, correlation = agreement
    rows = [
        [str(stars), f"{reviews:,}", percent(complaints / reviews), percent(praise / reviews)]
        for stars, reviews, complaints, praise in levels
    ]
    figure = "" if correlation is None else f": rank correlation {correlation:.2f}"
    yield wrapped(f"Agreement with the ratings{figure}", width)
    headers = [["with a complaint", "with praise"], ["complaint", "praise"]]
    yield table([[[column, "reviews", *header], *rows] for header in headers], width)


def _groups(summary: Summary, at: int, themes: list[Theme], width: int) -> Iterator[str]:
    (label, title), *_ = summary.titles.items()
    grouping, shown = summary.groupings[at], [summary.total, *themes[:COMPARED_THEMES]]
    counts = [summary.by_group(theme, at) for theme in shown]
    rows = [
        [name, f"{size:,}", *(percent(of[group][label] / size) if size else "" for of in counts)]
        for group, (name, size) in enumerate(zip(grouping.names, summary.sizes(at), strict=True))
    ]
    mark = f"the label {title}" if summary.complaint is None else "a complaint"
    yield wrapped(f"By {grouping.column}: the share of reviews with {mark}", width)
    header, last = (
        [grouping.column, "reviews", *(t.name for t in shown)],
        grouping.periods + SHOWN_GROUPS,
    )
    yield table([[header, *rows[:last]]], width)
    if rows[last:]:
        yield f"and {count(len(rows) - last, 'more group')}, which the workbook shows"


def _differences(summary: Summary, limit: int, width: int) -> Iterator[str]:
    if summary.questions:
        yield "What differs"
    yield from (wrapped(printable(line), width, 0, 4) for line in differences.lines(summary, limit))


def _marked(theme: Theme) -> str:
    return f"{theme.name} (new)" if theme.is_new else theme.name
