"""The model card of `general`, from the committed results of its optional stages."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from sentihop.core.files import read_json
from sentihop.display import wording
from sentihop.report.markdown import Markdown, code, render
from sentihop.reviews.training import paths
from sentihop.reviews.training.card import shares, tables
from sentihop.reviews.training.scoring.results import FACTS, POOLED, GeneralResults

MODELS = ("general", "multilingual")
WEAK = 75  # a kind of wording that passes under this percentage is a known failure
STEPS = {  # what each stage decides
    "opinions": "how the corpora are read",
    "train_general": "how the model is trained",
    "score_general": "how the model is run and scored",
    "train_themes": "how opinions are grouped",
    "curve": "how the model is adapted",
}
Changes = dict[str, list[str]]  # each stale stage, with the reasons


class Card(GeneralResults):
    """What the card says of the run of `general` that was bundled."""

    @property
    def cases(self) -> pd.DataFrame:
        return self.behaviour[self.behaviour["seed"] == self.facts.seed]

    @property
    def chosen_on(self) -> str:
        return wording.listed(map(self.title, self.facts.validation))

    @property
    def unseen(self) -> pd.DataFrame:
        """The scores on domains that neither trained it nor chose its thresholds or its seed."""
        names = [name for name in self.facts.corpora if self.use_of_domain(name) == "test"]
        return self.saved[self.saved.index.isin(names)]

    @property
    def complaints(self) -> str:
        if self.unseen.empty:
            return "`general` was scored only on domains that trained it or chose its thresholds."
        domains = dict.fromkeys(map(self.domain, self.unseen.index))
        return Markdown(
            f"On {wording.count(len(self.unseen), 'test set')} from domains that neither trained "
            f"`general` nor chose its thresholds ({wording.listed(domains)}), "
            f"{self._range('complaints_right')}% of the texts "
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
        saved = self.saved.drop(POOLED)
        if measure not in saved or (scores := saved[measure].dropna()).empty:
            return None
        corpus = scores.idxmin() if lowest else scores.idxmax()
        return self.title(corpus), scores[corpus]

    @property
    def weak_kinds(self) -> list[tuple[str, float, str]]:
        """Each with its pass rate in `analyze` and a text that fails, the weakest first."""
        rates = (100 * self.cases.groupby("kind")["found"].mean()).sort_values(kind="stable")
        failed = self.cases[self.cases["found"] == 0].groupby("kind")["text"].first()
        return [(str(kind), rate, failed[kind]) for kind, rate in rates.items() if rate < WEAK]


def why_stale(changes: Changes) -> str:
    """In plain words where the stages are known."""
    stages = {name.partition("@")[0] for name in changes}
    if steps := [step for stage, step in STEPS.items() if stage in stages]:
        return f"they were measured before changes to {wording.listed(steps)}"
    return wording.listed(reason for reasons in changes.values() for reason in reasons)


def render_card(
    root: Path, report_dir: Path, changes_of: Callable[[Path], Changes]
) -> tuple[str, str]:
    """The card, and the README's block. `changes_of` is given a result's path from the root."""
    files = {name: report_dir / "optional" / name / FACTS for name in MODELS}
    files = {name: file for name, file in files.items() if (root / file).is_file()}
    models = {name: Card.load(root / file.parent) for name, file in files.items()}
    curves = sorted((root / report_dir).glob("optional/curve/*.csv"))
    changes = {name: changes_of(file) for name, file in files.items()}
    for curve in curves:
        changes["curve"] = changes.get("curve", {}) | changes_of(curve.relative_to(root))
    themes = {name: root / report_dir / f"optional/themes/{name}.csv" for name in MODELS}
    themes = {name: table for name, table in themes.items() if table.is_file()}
    for table in themes.values():
        changes["themes"] = changes.get("themes", {}) | changes_of(table.relative_to(root))
    card, configs = models["general"], {n: root / paths.SHIPPED / n / "config.json" for n in models}
    is_shipped = {
        name: config.is_file() and read_json(config)["checksum"] == models[name].facts.checksum
        for name, config in configs.items()
    }
    page = render(
        "card.md.j2",
        "reviews.training.card",
        card=card,
        models=models,
        curve=pd.concat(map(pd.read_csv, curves), ignore_index=True) if curves else None,
        themes={name: pd.read_csv(table) for name, table in themes.items()},
        changes=changes,
        all_changes={stage: why for stale in changes.values() for stage, why in stale.items()},
        is_shipped=is_shipped,
        WEAK=WEAK,
        shares=shares,
        **{"tables": tables, "wording": wording, "code": code, "why_stale": why_stale},
    )
    block = [card.complaints]
    if changes["general"]:
        block.append(f"**These figures are stale:** {why_stale(changes['general'])}.")
    if not is_shipped["general"]:
        block.append("They are of other weights than those in the package.")
    return page, " ".join(block) + "\n"
