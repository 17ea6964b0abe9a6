"""What a file of reviews comes to, as one page that needs no network."""

from jinja2.utils import htmlsafe_json_dumps

from sentihop.analyze.summary import COMPLAINT, PRAISE, Counts, Quote, Summary, Theme
from sentihop.analyze.terminal import overview
from sentihop.display.templating import load_template

# Okabe and Ito's, as in the figures: blue and red tell apart for most colour-blind readers.
POLE_COLOURS = {PRAISE: "#0072b2", COMPLAINT: "#c75400", "neutral": "#6e7781"}
OTHER_COLOURS = ["#007a5a", "#a4508b", "#946200", "#2f7f9f", "#57606a"]


def summary_page(summary: Summary, source: str, model: str) -> str:
    reviews: dict[object, tuple[int, Quote]] = {}  # each once, however often it is quoted

    def packed(quote: Quote) -> list[float]:
        review, _ = reviews.setdefault((quote.review, quote.text), (len(reviews), quote))
        group = summary.cells[quote.cell].groups[0] if summary.groupings else 0
        marked = quote.opinion or quote.aspect or quote.sentence
        return [review, quote.label, group, round(quote.probability, 2), *marked]

    def by_group(theme: Theme) -> list[Counts]:
        return summary.by_group(theme, 0) if summary.groupings else [theme.counts]

    by, names, _ = summary.groupings[0] if summary.groupings else (None, [""], 0)
    sizes = summary.sizes(0) if by else [summary.reviews]
    data = {
        "by": by,
        "columns": [
            {"label": label, "title": title, "colour": _colour(title, label)}
            for label, title in summary.titles.items()
        ],
        "groups": [
            {"name": name, "reviews": size, "counts": counts}
            for name, size, counts in zip(names, sizes, by_group(summary.total), strict=True)
        ],
        "topics": [
            {"name": t.name, "spellings": t.phrases or [""], "byGroup": by_group(t)}
            | {"quotes": list(map(packed, t.quotes))}
            for t in summary.all_themes
        ],
        "reviews": [[q.line, q.text, list(q.kept.items())] for _, q in reviews.values()],
    }
    return load_template("analyze", "summary.html.j2", autoescape=True).render(
        summary=summary,
        by=by,
        source=source,
        model=model,
        overview=overview(summary),
        data=htmlsafe_json_dumps(data, separators=(",", ":"), ensure_ascii=False),
    )


def _colour(title: str, label: int) -> str:
    return POLE_COLOURS.get(title, OTHER_COLOURS[label % len(OTHER_COLOURS)])
