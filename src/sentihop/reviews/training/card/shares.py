"""The card's tables of shares: long reviews, requests and languages."""

from collections.abc import Mapping

from sentihop.core.spans import Ratio
from sentihop.display.wording import number
from sentihop.report.markdown import Markdown, table_of
from sentihop.reviews.findings.summary import share
from sentihop.reviews.training.scoring.checks import LANGUAGES, TRANSLATED
from sentihop.reviews.training.scoring.results import GeneralResults

LONG_REVIEWS = {
    "also_in_review": "A sentence that is flagged alone is also flagged in its review",
    "flagged_alone": "A sentence of those reviews is flagged alone",
    "low_raters": "A low rater who names a part is flagged for it",
    "high_raters": "A high rater who names a part is flagged for it",
}
REQUESTS = {
    "requests_found": "A request is found",
    "requests_right": "What is marked as a request is one",
    "lost_praised": "A comparison that favours a rival gets praise",
    "won_praised": "A comparison that favours the product gets praise",
}
Models = Mapping[str, GeneralResults]


def shares(models: Models, measures: Mapping[str, str]) -> Markdown | None:
    """A row for each measure and corpus, and a column for each model."""
    counts = {name: _counts(results) for name, results in models.items()}
    rows = [
        {"Measure": title, "Texts": corpus}
        | {name: _cell(of_model.get((measure, corpus))) for name, of_model in counts.items()}
        for measure, title in measures.items()
        for its_measure, corpus in counts["general"]
        if its_measure == measure
    ]
    return table_of(rows, texts=2) if rows else None


def languages(models: Models) -> Markdown | None:
    """Each F1 of `multilingual`, and how it compares with that of `general` in English."""
    english, counts = (
        _counts(models["general"]).get((TRANSLATED, "en")),
        _counts(models["multilingual"]),
    )
    if not (english and english.part):
        return None
    scored = [("general", "en", english)]
    scored += [
        ("multilingual", code, counts[TRANSLATED, code])
        for code in LANGUAGES
        if (TRANSLATED, code) in counts
    ]
    rows = (
        {"Model": model, "Language": LANGUAGES[code], "Aspect and label F1": number(f1.percent, 1)}
        | {"Over general's in English": number(f1.percent / english.percent, 2)}
        for model, code, f1 in scored
    )
    return table_of(rows, texts=2)


def _counts(results: GeneralResults) -> dict[tuple[str, str], Ratio]:
    rows = results.checks.itertuples(index=False, name=None)
    return {(measure, corpus): Ratio(part, whole) for measure, corpus, part, whole in rows}


def _cell(counts: Ratio | None) -> str:
    if not (counts and counts.whole):
        return ""
    value, low, high = (100 * figure for figure in share(counts.part, counts.whole))
    return f"{value:.1f} ({low:.0f} to {high:.0f}) of {counts.whole:,}"
