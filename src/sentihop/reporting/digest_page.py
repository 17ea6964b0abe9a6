"""What a file of reviews comes to, as one page that needs no network."""

from jinja2.utils import htmlsafe_json_dumps

from sentihop.analysis.digest import Digest, Quote
from sentihop.reporting.digest import COMPLAINT, PRAISE, columns, overview
from sentihop.reporting.templating import load_template

# Okabe and Ito's, as in the figures: blue and red tell apart for most colour-blind readers.
POLE_COLOURS = {PRAISE: "#0072b2", COMPLAINT: "#c75400", "neutral": "#6e7781"}
OTHER_COLOURS = ["#007a5a", "#a4508b", "#946200", "#2f7f9f", "#57606a"]


def digest_page(digest: Digest, source: str, model: str) -> str:
    reviews: dict[object, tuple[int, Quote]] = {}  # each once, however often it is quoted

    def packed(quote: Quote) -> list[float]:
        review, _ = reviews.setdefault(
            (quote.line, quote.text, *quote.cells.items()), (len(reviews), quote)
        )
        return [
            review,
            quote.label,
            quote.group,
            round(quote.probability, 2),
            quote.start,
            quote.end,
        ]

    data = {
        "by": digest.by,
        "columns": [
            {"label": label, "title": title, "colour": _colour(title, label)}
            for label, title in columns(digest.labels)
        ],
        "groups": [group._asdict() for group in digest.groups],
        "topics": [
            {"name": t.name, "spellings": t.spellings, "byGroup": t.by_group}
            | {"quotes": list(map(packed, t.quotes))}
            for t in digest.topics
        ],
        "reviews": [[q.line, q.text, list(q.cells.items())] for _, q in reviews.values()],
    }
    return load_template("digest.html.j2", autoescape=True).render(
        digest=digest,
        source=source,
        model=model,
        overview=overview(digest),
        data=htmlsafe_json_dumps(data, separators=(",", ":"), ensure_ascii=False),
    )


def _colour(title: str, label: int) -> str:
    return POLE_COLOURS.get(title, OTHER_COLOURS[label % len(OTHER_COLOURS)])
