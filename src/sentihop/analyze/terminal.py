"""What a file of reviews comes to, as text for a terminal."""

from textwrap import shorten
from typing import NamedTuple

from tabulate import tabulate

from sentihop.analyze.summary import Counts, Summary, Topic
from sentihop.display.wording import count, listed, printable

PRAISE, COMPLAINT = "praise", "complaint"
# Pairs of labels whose meaning is sure. In 0, 1, 2 or in stars, 1 is no praise.
POLES = [("positive", "negative"), ("pos", "neg"), ("good", "bad"), ("1", "-1")]
QUOTED_TOPICS, COMPARED_TOPICS = 5, 4
NAME_WIDTH, QUOTE_WIDTH = 28, 160


class Column(NamedTuple):
    label: int  # its place among the model's labels
    title: str


def columns(labels: list[str]) -> list[Column]:
    """Praise first and complaint last, where the labels say which they are."""
    good, bad = next((pair for pair in POLES if {*pair} <= {*labels}), (None, None))
    titles = {good: PRAISE, bad: COMPLAINT}
    ordered = sorted(labels, key=lambda label: (label == bad) - (label == good))
    return [Column(labels.index(label), titles.get(label, label)) for label in ordered]


def overview(summary: Summary) -> str:
    reviews = count(sum(summary.reviews.values()), "review")
    outcomes = [f"{amount:,} {outcome}" for outcome, amount in summary.reviews.items() if amount]
    found = f"{count(summary.mentions, 'mention')} of {count(summary.all_topics, 'aspect')}"
    told = f"{reviews}{': ' + listed(outcomes) if outcomes else ''}. {found}."
    repeats = f" The counts include {count(summary.duplicates, 'duplicate review')}."
    return told + repeats * (summary.duplicates > 0)


def describe_summary(summary: Summary, top: int) -> str:
    topics, shown = summary.topics[:top], columns(summary.labels)
    parts = [overview(summary)]
    if topics:
        rows = [[_name(t.name), f"{sum(t.counts):,}", *_shares(t.counts, shown)] for t in topics]
        parts.append(_table(["aspect", "mentions", *(_name(c.title) for c in shown)], rows))
        poles = [column for column in shown if column.title in (PRAISE, COMPLAINT)] or shown
        parts += filter(None, (_quotes(topic, poles) for topic in topics[:QUOTED_TOPICS]))
        if summary.by:
            parts.append(_comparison(summary, topics[:COMPARED_TOPICS], poles))
    return "\n\n".join(parts)


def _quotes(topic: Topic, shown: list[Column]) -> str:
    rows = []
    for column in shown:
        if quote := next((q for q in topic.quotes if q.label == column.label), None):
            # A sentence that is too long starts a little before its aspect.
            first = max(quote.first, min(quote.start - 60, quote.last - QUOTE_WIDTH))
            sentence = "…" * (first > quote.first) + printable(quote.text[first : quote.last])
            said = shorten(sentence, QUOTE_WIDTH + 1, placeholder="…")
            rows.append(f"  {_name(column.title):9}  “{said}” (line {quote.line})")
    return "\n".join([_name(topic.name), *rows]) if rows else ""


def _comparison(summary: Summary, topics: list[Topic], shown: list[Column]) -> str:
    def cell(counts: Counts) -> str:
        return f"{'/'.join(_shares(counts, shown, ''))} ({sum(counts):,})" if any(counts) else ""

    rows = [
        [_name(group.name), f"{group.reviews:,}", cell(group.counts)]
        + [cell(topic.by_group[number]) for topic in topics]
        for number, group in enumerate(summary.groups)
    ]
    header = [_name(summary.by or ""), "reviews", "all aspects", *(_name(t.name) for t in topics)]
    legend = "/".join(_name(column.title) for column in shown)
    return f"By {header[0]}: {legend} in %, and mentions in brackets\n{_table(header, rows)}"


def _shares(counts: Counts, shown: list[Column], unit: str = "%") -> list[str]:
    return [f"{100 * counts[column.label] / sum(counts):.0f}{unit}" for column in shown]


def _name(text: str) -> str:
    return printable(text if len(text) <= NAME_WIDTH else text[: NAME_WIDTH - 1] + "…")


def _table(header: list[str], rows: list[list[str]]) -> str:
    sides = ["left"] + ["right"] * (len(header) - 1)
    return tabulate(rows, header, "plain", disable_numparse=True, colalign=sides)
