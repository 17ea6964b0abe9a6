"""Score the runs that the parameters name, and write every table that the report needs."""

import hashlib
import json
from pathlib import Path
from typing import Any

import pyarrow as pa

from sentihop.reporting import exports
from sentihop.scoring import claims, summary
from sentihop.scoring.outcomes import dump_outcomes
from sentihop.scoring.results import Results
from sentihop.scoring.scores import Attention, Scores
from stages.files import output, read_params, read_table, write_json, write_text
from stages.plan import dataset_names, run_files


class Inputs:
    """Reads files and keeps their hashes, which can be checked against dvc.lock without them."""

    def __init__(self) -> None:
        self.hashes: dict[str, str] = {}

    def table(self, path: str) -> pa.Table:
        self._read(path)
        return read_table(path)

    def json(self, path: str) -> Any:
        return json.loads(self._read(path))

    def _read(self, path: str) -> bytes:
        content = Path(path).read_bytes()
        self.hashes[path] = hashlib.md5(content, usedforsecurity=False).hexdigest()
        return content


def read_results(name: str, params: dict[str, Any], inputs: Inputs) -> Results:
    tables = [inputs.table(path).drop_columns("test_attention") for path in run_files(name, params)]
    return Results(
        name=name,
        language=params["datasets"][name]["language"],
        examples=inputs.table(f"data/tokens/{name}.parquet").to_pandas(),
        runs=[run for table in tables for run in table.to_pylist()],
    )


def main() -> None:
    params, inputs = read_params(), Inputs()
    datasets = [read_results(name, params, inputs) for name in dataset_names(params)]
    scores, runs = Scores(), []
    for results in datasets:
        dataset = summary.describe(
            results,
            notes=inputs.json(f"data/notes/{results.name}.json"),
            conflicts=inputs.json(f"data/notes/{results.name}.conflicts.json"),
            vectors=inputs.json(f"data/vectors/{results.name}.json")["name"],
        )
        rows = []
        for name, row_runs in results.rows.items():
            scored = [summary.score_run(results, run) for run in row_runs]
            runs += scored
            rows.append(summary.score_row(results, name, scored))
        scores.datasets.append(dataset)
        scores.rows += rows
        scores.claims += claims.judge_claims(rows, results.outcomes)
        scores.rankings += claims.rank(rows, results.outcomes)
        scores.slices += summary.score_slices(results)
        scores.confusion += summary.confusion(results)
    for name in params["studies"]["attention"]["datasets"]:
        maps = inputs.json(f"results/attention/{name}.json")
        scores.attention += [Attention(dataset=name, **weights) for weights in maps]

    folder = Path(params["report_dir"])
    outcomes = {results.name: results.outcomes for results in datasets}
    write_json(folder / "metrics.json", exports.metrics(scores))
    write_text(folder / "runs.csv", exports.runs_csv(runs))
    write_text(folder / "datasets.csv", exports.datasets_csv(scores))
    write_text(folder / "robustness.csv", exports.robustness_csv(scores))
    write_text(folder / "outcomes.json", dump_outcomes(outcomes))
    write_text(folder / "plots/learning_curves.csv", exports.learning_curves_csv(datasets))
    write_text(folder / "plots/hops.csv", exports.hops_csv(scores))
    write_text(folder / "plots/confusion.csv", exports.confusion_csv(scores))
    write_json(folder / "provenance.json", {"inputs": dict(sorted(inputs.hashes.items()))})
    with output(folder / "tables") as draft:
        scores.save(draft)


if __name__ == "__main__":
    main()
