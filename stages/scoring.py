"""What the stages that score have in common: reading with hashes, scoring, and the files."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa

from sentihop.reporting import exports
from sentihop.scoring import spans, summary
from sentihop.scoring.outcomes import dump_outcomes
from sentihop.scoring.results import Results
from sentihop.scoring.scores import Row, Scores
from stages.files import output, read_table, write_json, write_text

Records = list[dict[str, Any]]


@dataclass
class Sheet:
    """The scores so far, with the hashes of all that was read. dvc.lock can vouch for those."""

    params: dict[str, Any]
    scores: Scores = field(default_factory=Scores)
    datasets: list[Results] = field(default_factory=list)
    runs: Records = field(default_factory=list)
    extractions: Records = field(default_factory=list)
    hashes: dict[str, str] = field(default_factory=dict)

    def table(self, path: str) -> pa.Table:
        self._read(path)
        return read_table(path)

    def json(self, path: str) -> Any:
        return json.loads(self._read(path))

    def add_runs(self, name: str, runs: Records) -> tuple[Results, list[Row]]:
        examples = self.table(f"data/tokens/{name}.parquet").to_pandas()
        results = Results(name, self.params["datasets"][name]["language"], examples, list(runs))
        dataset = summary.describe(
            results,
            notes=self.json(f"data/notes/{name}.json"),
            conflicts=self.json(f"data/notes/{name}.conflicts.json"),
            vectors=self.json(f"data/vectors/{name}.json")["name"],
        )
        rows = []
        for row_name, row_runs in results.rows.items():
            scored = [summary.score_run(results, run) for run in row_runs]
            self.runs += scored
            rows.append(summary.score_row(results, row_name, scored))
        self.datasets.append(results)
        self.scores.datasets.append(dataset)
        self.scores.rows += rows
        self.scores.slices += summary.score_slices(results)
        self.scores.confusion += summary.confusion(results)
        return results, rows

    def add_found(
        self, results: Results, expected_file: str, found_file: str, extractor: str, variant: str
    ) -> None:
        """Each run of the extractor is paired with the variant's run of the same seed."""
        expected = self.table(expected_file).select(["split", "text", "aspects"]).to_pylist()
        judges = {run["seed"]: run for run in results.headline.get(variant, [])}
        runs = [
            spans.score_found(results, expected, found, extractor, judges.get(found["seed"]))
            for found in self.table(found_file).to_pylist()
        ]
        self.extractions += runs
        self.scores.extraction.append(spans.mean_of(runs))

    def write(self, folder: Path, **provenance: object) -> None:
        outcomes = {results.name: results.outcomes for results in self.datasets}
        write_json(folder / "metrics.json", exports.metrics(self.scores))
        write_text(folder / "runs.csv", exports.runs_csv(self.runs))
        write_text(folder / "datasets.csv", exports.datasets_csv(self.scores))
        write_text(folder / "robustness.csv", exports.robustness_csv(self.scores))
        write_text(folder / "extraction.csv", exports.extraction_csv(self.extractions))
        write_text(folder / "outcomes.json", dump_outcomes(outcomes))
        inputs = dict(sorted(self.hashes.items()))
        write_json(folder / "provenance.json", {**provenance, "inputs": inputs})
        with output(folder / "tables") as draft:
            self.scores.save(draft)

    def _read(self, path: str) -> bytes:
        content = Path(path).read_bytes()
        self.hashes[path] = hashlib.md5(content, usedforsecurity=False).hexdigest()
        return content
