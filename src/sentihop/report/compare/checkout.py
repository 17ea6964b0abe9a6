"""The datasets and the trained variants that the pipeline has left in a project's folder."""

from dataclasses import dataclass
from pathlib import Path

from sentihop.core import paths
from sentihop.core.errors import SentihopError
from sentihop.core.files import read_json, read_table
from sentihop.core.parameters import read_params
from sentihop.core.plan import ResultsPlan
from sentihop.core.records import CONFLICT, Example, RunRecord
from sentihop.display.wording import listed
from sentihop.models.encoder import FAMILY
from sentihop.project.freshness.optional_lock import OptionalLock
from sentihop.project.validation import switch_of

ENCODER = FAMILY.name


@dataclass(frozen=True)
class Checkout:
    root: Path

    def datasets(self) -> list[str]:
        """The active ones whose examples are there."""
        found = [name for name in self._plans() if self._tokens(name).is_file()]
        if not found:
            raise SentihopError(
                f"{self.root} has no prepared dataset. Run `dvc repro tokenize` for the test "
                "examples, or `dvc repro` to train the variants too."
            )
        return found

    def dataset(self, name: str | None, fitting: list[str] | None = None) -> str:
        """The one that the user named, or else the only one, or else the only one that fits."""
        names = self.datasets()
        if name in names:
            return name
        if name is not None:
            raise SentihopError(
                f"--dataset is {name!r}, but this project has prepared only {listed(names)}. "
                "For another, switch it on in params.yaml and run `dvc repro tokenize`."
            )
        choices = fitting or names
        if len(choices) > 1:
            raise SentihopError(f"The dataset could be any of {listed(choices)}. Give --dataset.")
        return choices[0]

    def examples(self, dataset: str, split: str = "test") -> list[Example]:
        return _examples(self._tokens(dataset), "split", split)

    def conflicts(self, dataset: str) -> list[Example]:
        parsed = self.root / paths.table(paths.PARSED, dataset)
        return _examples(parsed, "label", CONFLICT) if parsed.is_file() else []

    def trained(self, dataset: str) -> dict[str, Path]:
        """Each variant's file of runs. What a stage that is gone has left is not among them."""
        files = {v: paths.headline_runs(dataset, v) for v in self._plans()[dataset].variants}
        files[ENCODER] = paths.study_runs(ENCODER, dataset, paths.OPTIONAL)
        return {v: self.root / file for v, file in files.items() if (self.root / file).is_file()}

    def runs(self, dataset: str, variant: str) -> list[RunRecord]:
        trained = self.trained(dataset)
        if variant in trained:
            return list(read_table(trained[variant]).to_pylist())
        if variant in self._plans()[dataset].variants:
            remedy = "Run `dvc repro`, or `dvc pull` if the project has a remote."
        elif variant == ENCODER:
            remedy = f"Run `dvc exp run -S 'variants.{self._encoder_switch(dataset)}=[encoder]'`."
        else:
            remedy = "If it serves this task, list it under `variants` and run `dvc repro`."
        others = f" Trained so far: {', '.join(trained)}." if trained else ""
        raise SentihopError(f"{variant} has not been trained on {dataset}. {remedy}{others}")

    def why_encoder_is_stale(self, dataset: str) -> list[str]:
        """DVC does not watch its runs while it is switched off."""
        folder = self._encoder_switch(dataset)
        report_dir = read_params(self.root / paths.PARAMS)["report_dir"]
        provenance = Path(report_dir, "optional", folder, "provenance.json")
        if not (self.root / provenance).is_file():
            return []
        return OptionalLock(self.root).why_stale(provenance, dataset)

    def _encoder_switch(self, dataset: str) -> str:
        return switch_of(FAMILY, "aspect" if self._plans()[dataset].has_aspects else "sentence")

    def _plans(self) -> dict[str, ResultsPlan]:
        path = self.root / paths.RESULTS_PLAN
        plans = read_json(path) if path.is_file() else {}
        return {name: ResultsPlan(**plan) for name, plan in plans.items()}

    def _tokens(self, dataset: str) -> Path:
        return self.root / paths.table(paths.TOKENS, dataset)


def _examples(path: Path, column: str, value: str) -> list[Example]:
    rows = read_table(path).select(["split", *Example._fields]).to_pylist()
    return [Example(*map(row.get, Example._fields)) for row in rows if row[column] == value]
