"""The card's tables of shares: long reviews, requests and languages."""

from collections.abc import Iterator, Mapping

from sentihop.core.spans import Ratio
from sentihop.display.wording import number
from sentihop.report.markdown import Markdown, table_of
from sentihop.reviews.findings.summary import share
from sentihop.reviews.training.scoring.checks import LANGUAGES, TRANSLATED, WITHOUT_ARTICLES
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
TRANSLATIONS = {  # the titles of the F1, and of its ratio to that of `general` in English
    TRANSLATED: ("Aspect and label F1", "Over general's in English"),
    WITHOUT_ARTICLES: ("F1 without articles", "Over general's, without articles"),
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
    counts = {name: _counts(models[name]) for name in ("general", "multilingual")}
    english = {measure: counts["general"].get((measure, "en")) for measure in TRANSLATIONS}

    def cells(model: str, code: str) -> Iterator[tuple[str, str]]:
        for measure, (title, relative) in TRANSLATIONS.items():
            if (f1 := counts[model].get((measure, code))) and (of := english[measure]) and of.part:
                yield title, number(f1.percent, 1)
                yield relative, number(f1.percent / of.percent, 2)

    rows = [
        {"Model": model, "Language": LANGUAGES[code]} | figures
        for model in counts
        for code in LANGUAGES
        if (figures := dict(cells(model, code)))
    ]
    return table_of(rows, texts=2) if rows else None


def _counts(results: GeneralResults) -> dict[tuple[str, str], Ratio]:
    rows = results.checks.itertuples(index=False, name=None)
    return {(measure, corpus): Ratio(part, whole) for measure, corpus, part, whole in rows}


def _cell(counts: Ratio | None) -> str:
    if not (counts and counts.whole):
        return ""
    value, low, high = (100 * figure for figure in share(counts.part, counts.whole))
    return f"{value:.1f} ({low:.0f} to {high:.0f}) of {counts.whole:,}"
