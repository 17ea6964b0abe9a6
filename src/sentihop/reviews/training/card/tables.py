"""The tables of the model card, and the sentences that judge them."""

from collections.abc import Mapping

import pandas as pd

from sentihop.display.wording import number, signed
from sentihop.report.markdown import Markdown, table_of
from sentihop.reviews.training.scoring.results import POOLED, GeneralResults

F1S = {"span_f1": "Aspect span F1", "span_label_f1": "Span and label F1"}
F1S |= {"triplet_f1": "Triplet F1"}
FOUND = F1S | {"complaints_found": "Complaints found", "complaints_right": "Complaints right"}
GIVEN = {"accuracy": "Accuracy", "macro_f1": "Macro-F1", "neutral_recall": "Recall of neutral"}
GIVEN |= {"given_calibration_error": "Calibration error"}
GROUPING = {"grouping_f1": "B-cubed F1", "untrained_f1": "The same, untrained"}
GROUPING |= {"list_accuracy": "Accuracy of a closed list", "with_examples": "With examples"}
GROUPING |= {"wrongly_other": "Wrongly in (other)", "missing_in_other": "Unlisted, in (other)"}
SEEN = {"test": "unseen", "validation": "chosen on", "training": "trained on"}  # in the rows' order


def spread(values: pd.Series) -> str:
    """The mean, with the standard deviation if there are several."""
    if (known := values.dropna()).empty:
        return ""
    return number(known.mean(), 1) + (f" ± {known.std():.1f}" if len(known) > 1 else "")


def headline(results: GeneralResults) -> Markdown:
    runs = results.scores[results.scores["corpus"] == POOLED]
    return table_of(
        {
            "Measure": title,
            "Saved run": number(results.saved.at[POOLED, name], 1),
            "95% interval": "{:.1f} to {:.1f}".format(*results.facts.intervals[name]),
            "All seeds": spread(runs[name]) if len(runs) > 1 else "",
            "Saved run in fp32": number(results.facts.fp32[name], 1),
        }
        for name, title in FOUND.items()
    )


def rounding(results: GeneralResults) -> str:
    lost = max(results.facts.fp32[name] - results.saved.at[POOLED, name] for name in F1S)
    return f"at most {lost:.2f} points of any F1" if round(lost, 2) > 0 else "no F1"


def data(results: GeneralResults) -> Markdown:
    rows = (
        {"Corpus": c.title, "Used for": c.use, "Credit": c.credit, "Terms": c.terms}
        for c in results.facts.corpora.values()
    )
    return table_of(rows, texts=4)


def by_domain(results: GeneralResults, given: bool = False) -> Markdown:
    """With `given`, of the corpora on whose marked aspects the model was also tried."""
    measures = GIVEN if given else FOUND | {"calibration_error": "Calibration error"}
    rows = []
    for name, runs in results.scores.groupby("corpus", sort=False):
        if name != POOLED and (not given or runs["accuracy"].notna().any()):
            saved, facts = results.saved.loc[name], results.facts.corpora[str(name)]
            row = {"Test set": facts.title, "Domain": SEEN[results.use_of_domain(str(name))]}
            row["Texts"] = "" if given else f"{saved['reviews']:,.0f}"
            rows.append(row | {title: _cell(saved[m], runs[m]) for m, title in measures.items()})
    rows.sort(key=lambda row: list(SEEN.values()).index(row["Domain"]))
    return table_of(rows, texts=2)


def behaviour(results: GeneralResults) -> Markdown:
    cases = results.behaviour
    rows = []
    for kind, of_kind in (*cases.groupby("kind", sort=False), ("all", cases)):
        rates = 100 * of_kind.groupby("seed")[["given", "found"]].mean()
        given, found = (_cell(rates.at[results.facts.seed, way], rates[way]) for way in rates)
        row = {"Kind": kind, "Cases": len(of_kind) // len(rates)}
        rows.append(row | {"Aspect given": given, "Aspect found": found})
    return table_of(rows)


def grouping(domains: pd.DataFrame) -> Markdown:
    rows = [
        {"Domain left out": row["domain"], "Opinions": f"{row['opinions']:,}"}
        | {"Categories": str(row["themes"])}
        | {title: number(row[name], 1) for name, title in GROUPING.items()}
        for _, row in domains.iterrows()
    ]
    means = {title: number(domains[name].mean(), 1) for name, title in GROUPING.items()}
    return table_of([*rows, {"Domain left out": "Mean", "Opinions": "", "Categories": ""} | means])


def curve(points: pd.DataFrame, models: Mapping[str, GeneralResults]) -> Markdown:
    """The gain is in span and label F1, over the mean before adapting."""
    rows = []
    for (model, corpus), runs in points.groupby(["model", "corpus"], sort=False):
        before = runs.loc[runs["reviews"] == 0, "span_label_f1"].mean()
        title = models.get(model, models["general"]).title(corpus)
        for reviews, seeds in runs.groupby("reviews"):
            row = {"Model": model, "Test set": title, "Labelled texts": f"{reviews:,}"}
            row |= {title: spread(seeds[name]) for name, title in FOUND.items()}
            rows.append(row | {"Gain": _gain(seeds["span_label_f1"] - before) if reviews else ""})
    return table_of(rows, texts=2)


def _gain(gains: pd.Series) -> str:
    if gains.isna().any():
        return ""
    if len(gains) == 1:
        return f"{signed(gains.mean())} (one seed)"
    return signed(gains.mean()) + (" (seeds disagree)" if gains.min() < 0 < gains.max() else "")


def _cell(saved: float, runs: pd.Series) -> str:
    if pd.isna(saved):
        return ""
    return number(saved, 1) + (f" ({spread(runs)})" if len(runs) > 1 else "")
