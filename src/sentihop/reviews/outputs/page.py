"""What a file of reviews comes to, as one page that needs no network."""

from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from sentihop.display.templating import load_page
from sentihop.display.wording import count, percent
from sentihop.reviews.findings.differences import Change
from sentihop.reviews.findings.reading import groups
from sentihop.reviews.findings.sharing.names import shareable
from sentihop.reviews.findings.sharing.presenting import presentable
from sentihop.reviews.findings.summary import OTHER, VAGUE_PROBLEMS, Quote, Request, Summary, Theme
from sentihop.reviews.outputs import differences, headlines
from sentihop.reviews.outputs.terminal import overview

FEW = 20  # reviews. A smaller group is drawn as less sure.
GLANCE = 200  # characters of a sentence that can stand in the opening
REQUESTS = 500  # that the page holds

Texts = dict[tuple[int, str], tuple[int, Quote]]  # each review once, however often it is quoted


def summary_page(summary: Summary, source: str, model: str) -> str:
    summary, source = shareable(summary), presentable(source)
    data = {"source": source, **_data(summary)}
    return load_page("reviews.outputs", "findings.html.j2").render(
        summary=summary,
        source=source,
        model=model,
        overview=overview(summary),
        headlines=headlines.headlines(summary),
        quote=_opening_quote(summary),
        count=count,
        percent=percent,
        few=FEW,
        has_costs=any(theme.cost for theme in summary.themes),
        data=htmlsafe_json_dumps(data, separators=(",", ":"), ensure_ascii=False),
    )


def _opening_quote(summary: Summary) -> str | None:
    """A typical sentence of the first theme's commonest problems."""
    if not summary.themes:
        return None
    first = summary.themes[0]
    quotes = [problem.quote for problem in first.main_problems[:3]] or first.quotes
    sentences = (q.text[slice(*q.sentence)] for q in quotes if q and q.label == summary.complaint)
    return next((sentence for sentence in sentences if len(sentence) <= GLANCE), None)


def _data(summary: Summary) -> dict[str, Any]:
    texts: Texts = {}
    kinds = {summary.complaint: "complaint", summary.praise: "praise"}
    return {
        "few": FEW,
        "unit": summary.unit,
        "hasCategories": summary.has_categories,
        "holdsAll": all(
            len({(quote.review, quote.label) for quote in theme.quotes}) == sum(theme.counts)
            for theme in summary.all_themes
        ),
        "labels": [
            {"at": at, "name": summary.labels[at], "kind": kinds.get(at, "plain"), "title": title}
            for at, title in summary.titles.items()
        ],
        "groupings": [grouping._asdict() for grouping in summary.groupings],
        "leftovers": [groups.EMPTY, groups.OTHERS],
        "cells": summary.cells,
        "themes": [_theme(summary, theme, texts) for theme in summary.all_themes],
        "total": _theme(summary, summary.total, texts),
        "requests": [_request(request, texts) for request in summary.requests[:REQUESTS]],
        "moreRequests": len(summary.requests[REQUESTS:]),
        "answers": [differences.answer(summary, question) for question in summary.questions],
        "changes": [_change(summary, change) for change in summary.changes],
        "shownGaps": sorted(summary.shown_gaps),
        "levels": summary.agreement.levels if summary.agreement else [],
        "reviews": [[q.review, q.line, q.text, [*q.kept.items()]] for _, q in texts.values()],
    }


def _theme(summary: Summary, theme: Theme, texts: Texts) -> dict[str, Any]:
    # A problem's own quote takes the place of its review's, or comes last if that is not quoted.
    typical = [problem.quote for problem in theme.problems if problem.quote]
    quotes = {(q.review, q.label, q.problem): q for q in [*theme.quotes, *typical]}
    places = {id(quote): at for at, quote in enumerate(quotes.values())}
    problems = {problem.name: at for at, problem in enumerate(theme.problems)}
    main = {problem.name for problem in theme.main_problems}
    is_unlisted = theme is summary.other and summary.has_categories
    return {
        "name": theme.name,
        "title": "in no category" if is_unlisted else headlines.TITLES.get(theme.name, theme.name),
        "isApart": theme is summary.whole or theme is summary.other,
        "isUnlisted": is_unlisted,
        "isNew": theme.is_new,
        "phrases": theme.phrases,
        "cells": [[cell, *counts] for cell, counts in theme.cells.items()],
        "cost": theme.cost and [round(figure, 3) for figure in theme.cost],
        "trends": theme.trends,
        "problems": [
            {
                "name": problem.name,
                "title": "other problems" if problem.name == OTHER else problem.name,
                "isMain": problem.name in main,
                "isVague": problem.name in VAGUE_PROBLEMS,
                "isRest": problem.name == OTHER,
                "cells": [*problem.cells.items()],
                "quote": places.get(id(problem.quote)),
            }
            for problem in theme.problems
        ],
        "quotes": [_quote(q, problems.get(q.problem or ""), texts) for q in quotes.values()],
    }


def _request(request: Request, texts: Texts) -> dict[str, Any]:
    return {
        "name": request.name,
        "phrases": request.phrases,
        "cells": [*request.cells.items()],
        "quotes": [_quote(quote, None, texts) for quote in request.quotes],
    }


def _quote(quote: Quote, problem: int | None, texts: Texts) -> list[object]:
    review, _ = texts.setdefault((quote.review, quote.text), (len(texts), quote))
    spans = (
        span and [_in_javascript(quote.text, at) for at in span]
        for span in (quote.sentence, quote.aspect, quote.opinion)
    )
    return [quote.label, quote.cell, review, problem, round(100 * quote.probability), *spans]


def _in_javascript(text: str, offset: int) -> int:
    """The offset as JavaScript counts it, to which an emoji is two characters."""
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def _change(summary: Summary, change: Change) -> dict[str, Any]:
    return {
        "theme": change.theme,
        "grouping": change.grouping,
        "groups": change.groups,
        "isOfAll": change.within is None,
        "isHigher": change.is_higher,
        "where": differences.where(summary, change),
        "preposition": differences.preposition(summary, change),
        "here": [change.part, change.whole],
        "others": [change.other_part, change.other_whole],
        "otherSide": differences.other_side(summary, change),
        "qualifier": differences.qualifier(summary, change),
        "filters": differences.filters_of(summary, change),
    }
