"""The model card of `general`, from the committed results of its optional stages."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from sentihop.core.files import read_json
from sentihop.display import wording
from sentihop.report.markdown import Markdown, code, render
from sentihop.reviews.training import card_tables
from sentihop.reviews.training.general_results import POOLED, GeneralResults, ModelFacts

SHIPPED_CONFIG = Path("src/sentihop/reviews/model/shipped/general/config.json")
WEAK = 75  # a kind of wording that passes under this percentage is a known failure
STEPS = {  # what each stage decides
    "opinions": "how the corpora are read",
    "train_general": "how the model is trained",
    "score_general": "how the model is run and scored",
    "curve": "how the model is adapted",
}
Changes = dict[str, list[str]]  # each stale stage, with the reasons


@dataclass(frozen=True)
class Card:
    """Of one model. Where a figure is no mean over seeds, it is of the run that was bundled."""

    results: GeneralResults
    command: str
    changes: Changes
    is_shipped: bool = False
    multilingual: "Card | None" = None
    curve: pd.DataFrame | None = None
    curve_changes: Changes = field(default_factory=dict)

    @property
    def stale(self) -> list[str]:
        """Why, in plain words, if it is."""
        return why_stale(self.changes)

    @property
    def all_changes(self) -> Changes:
        other = self.multilingual.changes if self.multilingual else {}
        return self.changes | other | self.curve_changes

    @property
    def facts(self) -> ModelFacts:
        return self.results.facts

    @property
    def scores(self) -> pd.DataFrame:
        """By corpus."""
        scores = self.results.scores
        return scores[scores["seed"] == self.facts.seed].set_index("corpus")

    @property
    def cases(self) -> pd.DataFrame:
        cases = self.results.behaviour
        return cases[cases["seed"] == self.facts.seed]

    def title(self, corpus: str) -> str:
        if corpus == POOLED:
            return "DMASTE book and grocery"
        return self.facts.corpora[corpus].title if corpus in self.facts.corpora else corpus

    def titles(self, corpora: list[str]) -> str:
        return wording.listed(map(self.title, corpora))

    @property
    def unseen(self) -> pd.DataFrame:
        """The scores on corpora that neither trained it nor chose its thresholds or its seed."""
        names = [name for name, corpus in self.facts.corpora.items() if corpus.use == "test"]
        return self.scores[self.scores.index.isin(names)]

    @property
    def complaints(self) -> str:
        if self.unseen.empty:
            return "`general` was scored only on domains that trained it or chose its thresholds."
        return Markdown(
            f"On {wording.count(len(self.unseen), 'test set')} from domains that neither trained "
            f"`general` nor chose its thresholds, {self._range('complaints_right')}% of the texts "
            f"that it flags have a complaint. It flags {self._range('complaints_found')}% of the "
            "texts that have one."
        )

    @property
    def summary(self) -> str:
        if self.unseen.empty:
            return Markdown(self.complaints)
        return Markdown(
            f"{self.complaints} There it finds aspects with an F1 of {self._range('span_f1')}, "
            f"or {self._range('span_label_f1')} with their labels."
        )

    def _range(self, measure: str) -> str:
        """Over the unseen corpora, from the worst."""
        ends = self.unseen[measure].agg(["min", "max"])
        return " to ".join(dict.fromkeys(f"{end:.0f}" for end in ends))

    def worst(self, measure: str, lowest: bool = True) -> tuple[str, float] | None:
        """A corpus's title and its score. None if no corpus has the measure."""
        if measure not in self.scores or (own := self.scores[measure].drop(POOLED).dropna()).empty:
            return None
        corpus = own.idxmin() if lowest else own.idxmax()
        return self.title(corpus), own[corpus]

    @property
    def weak_kinds(self) -> list[tuple[str, float, str]]:
        """Each with its pass rate in `analyze` and a text that fails, the weakest first."""
        rates = (100 * self.cases.groupby("kind")["found"].mean()).sort_values(kind="stable")
        failed = self.cases[self.cases["found"] == 0].groupby("kind")["text"].first()
        return [(str(kind), rate, failed[kind]) for kind, rate in rates.items() if rate < WEAK]


def why_stale(changes: Changes) -> list[str]:
    stages = {name.partition("@")[0] for name in changes}
    if steps := [step for stage, step in STEPS.items() if stage in stages]:
        return [f"they were measured before changes to {wording.listed(steps)}"]
    return [reason for reasons in changes.values() for reason in reasons]


def read_card(report_dir: Path, changes_of: Callable[[Path], Changes]) -> Card | None:
    """`changes_of` is given a committed file. None if `general` has no results here."""

    def card_of(model: str) -> Card | None:
        provenance = report_dir / "optional" / model / "provenance.json"
        if not (results := GeneralResults.load(provenance.parent)):
            return None
        return Card(results, read_json(provenance)["command"], dict(changes_of(provenance)))

    if not (card := card_of("general")):
        return None
    shipped = read_json(SHIPPED_CONFIG).get("checksum") if SHIPPED_CONFIG.is_file() else None
    curves = sorted(report_dir.glob("optional/curve/*.csv"))
    return replace(
        card,
        is_shipped=shipped == card.facts.checksum,
        multilingual=card_of("multilingual"),
        curve=pd.concat(map(pd.read_csv, curves), ignore_index=True) if curves else None,
        curve_changes={s: why for curve in curves for s, why in changes_of(curve).items()},
    )


def card_page(card: Card | None) -> str:
    if card is None:
        return render("no_card.md.j2", "reviews.training")
    tools = {"tables": card_tables, "wording": wording, "code": code, "why_stale": why_stale}
    return render("card.md.j2", "reviews.training", card=card, WEAK=WEAK, **tools)
