"""What a file of reviews comes to, as one page that needs no network."""

from jinja2.utils import htmlsafe_json_dumps

from sentihop.analyze.summary import Quote, Summary
from sentihop.analyze.terminal import COMPLAINT, PRAISE, columns, overview
from sentihop.display.templating import load_template

# Okabe and Ito's, as in the figures: blue and red tell apart for most colour-blind readers.
POLE_COLOURS = {PRAISE: "#0072b2", COMPLAINT: "#c75400", "neutral": "#6e7781"}
OTHER_COLOURS = ["#007a5a", "#a4508b", "#946200", "#2f7f9f", "#57606a"]


def summary_page(summary: Summary, source: str, model: str) -> str:
    reviews: dict[object, tuple[int, Quote]] = {}  # each once, however often it is quoted

    def packed(quote: Quote) -> list[float]:
        key = quote.line, quote.text, *quote.cells.items()
        review, _ = reviews.setdefault(key, (len(reviews), quote))
        return [
            review,
            quote.label,
            quote.group,
            round(quote.probability, 2),
            quote.start,
            quote.end,
        ]

    data = {
        "by": summary.by,
        "columns": [
            {"label": label, "title": title, "colour": _colour(title, label)}
            for label, title in columns(summary.labels)
        ],
        "groups": [group._asdict() for group in summary.groups],
        "topics": [
            {"name": t.name, "spellings": t.spellings, "byGroup": t.by_group}
            | {"quotes": list(map(packed, t.quotes))}
            for t in summary.topics
        ],
        "reviews": [[q.line, q.text, list(q.cells.items())] for _, q in reviews.values()],
    }
    return load_template("analyze", "summary.html.j2", autoescape=True).render(
        summary=summary,
        source=source,
        model=model,
        overview=overview(summary),
        data=htmlsafe_json_dumps(data, separators=(",", ":"), ensure_ascii=False),
    )


def _colour(title: str, label: int) -> str:
    return POLE_COLOURS.get(title, OTHER_COLOURS[label % len(OTHER_COLOURS)])
