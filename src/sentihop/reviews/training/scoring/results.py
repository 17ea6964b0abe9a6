"""The files of reports/optional/MODEL, which `score_general` writes and the model card reads."""

from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

import pandas as pd
from pydantic import AfterValidator, BaseModel

from sentihop.core.files import read_json, write_json, write_text
from sentihop.reviews.training.scoring.checks import Check

FACTS, SCORES, BEHAVIOUR, CHECKS = "model.json", "scores.csv", "behaviour.csv", "checks.csv"
POOLED_CORPORA = ("book", "grocery")
POOLED = "+".join(POOLED_CORPORA)  # stands in the column `corpus`
Use = Literal["training", "validation", "test"]
Score = Annotated[float, AfterValidator(lambda score: round(score, 4))]


class CorpusFacts(BaseModel):
    title: str
    domain: str = ""
    credit: str
    terms: str
    use: Use  # the first of these that it served for


class ModelFacts(BaseModel):
    """What is known of the run that was bundled. Scores are in percent."""

    checksum: str  # as its config.json has it
    seed: int
    size: int  # in bytes
    base_size: int | None  # of the download; None if the base came from a folder
    settings: dict[str, Any]  # its block in optional/params.yaml
    corpora: dict[str, CorpusFacts]
    validation: list[str]  # names of corpora
    merits: dict[int, Score]  # on validation, by seed
    intervals: dict[str, tuple[float, float]]  # 95%, of each measure on POOLED
    fp32: dict[str, Score]  # each measure on POOLED, without rounding to 8 bits


class GeneralResults(NamedTuple):
    facts: ModelFacts
    scores: pd.DataFrame  # a row for each seed and corpus
    behaviour: pd.DataFrame  # a row for each seed and case
    checks: pd.DataFrame  # a row for each `Check` of the run that was bundled

    @property
    def saved(self) -> pd.DataFrame:
        """The scores of the run that was bundled, by corpus."""
        return self.scores[self.scores["seed"] == self.facts.seed].set_index("corpus")

    def title(self, corpus: str) -> str:
        if corpus == POOLED:
            return "DMASTE book and grocery"
        return self.facts.corpora[corpus].title if corpus in self.facts.corpora else corpus

    def domain(self, corpus: str) -> str:
        """Results of version 0.2 name none."""
        return self.facts.corpora[corpus].domain or corpus

    def use_of_domain(self, corpus: str) -> Use:
        """The first use that any corpus of its domain served for."""
        corpora = self.facts.corpora
        uses = {corpora[name].use for name in corpora if self.domain(name) == self.domain(corpus)}
        return next(use for use in get_args(Use) if use in uses)

    def save(self, folder: Path) -> None:
        write_json(folder / FACTS, self.facts.model_dump())
        tables = (SCORES, self.scores, 4), (BEHAVIOUR, self.behaviour, 0), (CHECKS, self.checks, 0)
        for name, table, digits in tables:
            text = table.to_csv(index=False, float_format=f"%.{digits}f", lineterminator="\n")
            write_text(folder / name, text)

    @classmethod
    def load(cls, folder: Path) -> Self:
        facts = ModelFacts(**read_json(folder / FACTS))
        has_checks = (folder / CHECKS).is_file()  # results of version 0.2 have none
        checks = pd.read_csv(folder / CHECKS) if has_checks else pd.DataFrame(columns=Check._fields)
        return cls(facts, pd.read_csv(folder / SCORES), pd.read_csv(folder / BEHAVIOUR), checks)
