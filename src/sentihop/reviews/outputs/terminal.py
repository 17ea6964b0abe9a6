"""What a file of reviews comes to, as text for a terminal."""

from textwrap import shorten

from tabulate import tabulate

from sentihop.display.wording import count, listed, printable
from sentihop.reviews.findings.summary import Agreement, Change, Estimate, Summary, Theme, share

QUOTED_THEMES, PRAISED_THEMES, COMPARED_THEMES = 5, 5, 3
NAME_WIDTH, QUOTE_WIDTH = 32, 160
ASSOCIATION = (
    "Stars lost: how many fewer stars a review with this complaint has, with the other themes held "
    "fixed.\nIt is an association, and no promise of what a fix would gain."
)


def overview(summary: Summary) -> str:
    reviews = count(sum(summary.outcomes.values()), "review")
    outcomes = [f"{amount:,} {outcome}" for outcome, amount in summary.outcomes.items() if amount]
    found = f"{count(summary.opinions, 'opinion')} in {count(len(summary.all_themes), 'theme')}"
    told = f"{reviews}{': ' + listed(outcomes) if outcomes else ''}. {found}."
    repeats = f" The counts include {count(summary.duplicates, 'duplicate review')}."
    return told + repeats if summary.duplicates else told


def percent(part: float) -> str:
    """A half goes up, as in the page's scripts, where Python would take 12.5 to 12."""
    return f"{int(100 * part + 0.5)}%"


def describe_summary(summary: Summary, top: int) -> str:
    themes, parts = summary.themes[:top], [overview(summary)]
    if summary.opinions:
        parts += [_ranking(summary, themes), _praised(summary, min(top, PRAISED_THEMES))]
        parts += [_quotes(summary, theme) for theme in themes[:QUOTED_THEMES]]
        parts.append(_agreement(summary.agreement) if summary.agreement else "")
        parts += [_groups(summary, at, themes) for at in range(len(summary.groupings))]
        parts.append(_changes(summary, top))
    return "\n\n".join(filter(None, parts))


def describe_change(summary: Summary, change: Change) -> str:
    """Such as "North: 12% of reviews (24 of 200), against 3% elsewhere"."""
    is_time = change.grouping == 0 and summary.groupings[0].months
    others = "before" if len(change.groups) > 1 else "in other months" if is_time else "elsewhere"
    here, other = change.part / change.whole, change.other_part / change.other_whole
    figures = f"{here:.1%} of reviews ({change.part:,} of {change.whole:,})"
    told = f"{summary.where(change)}: {figures}, against {other:.1%} {others}"
    return told + leaving_out(summary, change)


def leaving_out(summary: Summary, change: Change) -> str:
    names = summary.left_out(change)
    return f", leaving out {listed(names)}" if names else ""


def _ranking(summary: Summary, themes: list[Theme]) -> str:
    (first, title), *others = summary.titles.items()
    has_costs, rows = any(theme.cost for theme in themes), []
    for theme in [*themes, *summary.all_themes[len(summary.themes) :]]:
        part = _estimate(share(theme.counts[first], summary.reviews), "{:.1%}")
        row = [_name(theme.name), f"{theme.counts[first]:,}", part]
        row += [_estimate(theme.cost, "{:z.2f}") if theme.cost else ""] * has_costs
        rows.append(row + [f"{theme.counts[label]:,}" for label, _ in others])
    header = ["theme", _name(title), "share (95% interval)", *["stars lost"] * has_costs]
    table = _table(header + [_name(title) for _, title in others], rows)
    has_complaints = summary.complaint is not None and any(t.counts[first] for t in themes)
    heading = "What to fix first" if has_complaints else "Themes"
    return "\n".join([f"{heading}, counted in reviews", table, *[ASSOCIATION] * has_costs])


def _praised(summary: Summary, limit: int) -> str:
    if (praise := summary.praise) is None:
        return ""
    best = sorted(summary.themes, key=lambda theme: -theme.counts[praise])[:limit]
    named = [f"{_name(t.name)} ({t.counts[praise]:,})" for t in best if t.counts[praise]]
    return f"Most praised: {', '.join(named)}" if named else ""


def _quotes(summary: Summary, theme: Theme) -> str:
    rows = []
    for label, title in list(summary.titles.items())[: None if summary.praise is None else 2]:
        if quote := next((q for q in theme.quotes if q.label == label), None):
            # A sentence that is too long starts a little before what is marked in it.
            start, (first, last) = (quote.opinion or quote.aspect or (0, 0))[0], quote.sentence
            left = max(first, min(start - 60, last - QUOTE_WIDTH))
            sentence = ("…" if left > first else "") + printable(quote.text[left:last])
            shown = shorten(sentence, QUOTE_WIDTH + 1, placeholder="…")
            shown = shown if shown.strip("…") else f"{sentence[:QUOTE_WIDTH]}…"  # it has no spaces
            rows.append(f"  {_name(title):9}  “{shown}” ({summary.unit} {quote.line})")
    return "\n".join([_name(theme.name), *rows]) if rows else ""


def _agreement(agreement: Agreement) -> str:
    column, levels, correlation = agreement
    rows = [
        [str(stars), f"{reviews:,}", percent(complaints / reviews), percent(praise / reviews)]
        for stars, reviews, complaints, praise in levels
    ]
    table = _table([_name(column), "reviews", "with a complaint", "with praise"], rows)
    figure = "" if correlation is None else f": rank correlation {correlation:.2f}"
    return f"Agreement with the ratings{figure}\n{table}"


def _groups(summary: Summary, at: int, themes: list[Theme]) -> str:
    (label, title), *_ = summary.titles.items()
    column, names, _months = summary.groupings[at]
    shown = [summary.total, *themes[:COMPARED_THEMES]]
    counts = [summary.by_group(theme, at) for theme in shown]
    rows = [
        [_name(name), f"{size:,}", *(percent(table[group][label] / size) for table in counts)]
        for group, (name, size) in enumerate(zip(names, summary.sizes(at), strict=True))
    ]
    table = _table([_name(column), "reviews", *(_name(theme.name) for theme in shown)], rows)
    return f"By {_name(column)}: the share of reviews with a {_name(title)}\n{table}"


def _changes(summary: Summary, limit: int) -> str:
    if not summary.groupings or summary.complaint is None:
        return ""
    if not summary.comparisons:
        return "What changed: there are too few complaints or groups to compare."
    corrected = f"corrected for {count(summary.comparisons, 'comparison')}"
    if not summary.changes:
        return f"What changed: no theme's share of complaints differs beyond noise, {corrected}."
    lines = [
        f"  {'more' if change.is_higher else 'fewer':5} {_name(change.theme)} complaints, "
        + printable(describe_change(summary, change))
        for change in summary.changes[:limit]
    ]
    if (more := len(summary.changes) - limit) > 0:
        lines.append(f"  and {more:,} more, which --top or the workbook shows")
    return "\n".join([f"What changed beyond noise, {corrected}", *lines])


def _estimate(estimate: Estimate, form: str) -> str:
    return "{} ({} to {})".format(*map(form.format, estimate))


def _name(text: str) -> str:
    return printable(text if len(text) <= NAME_WIDTH else text[: NAME_WIDTH - 1] + "…")


def _table(header: list[str], rows: list[list[str]]) -> str:
    sides = ["left"] + ["right"] * (len(header) - 1)
    return tabulate(rows, header, "plain", disable_numparse=True, colalign=sides)
