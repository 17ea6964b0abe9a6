"""Score the runs that the parameters name, and write every table that the report needs."""

from pathlib import Path

from sentihop.reporting import exports
from sentihop.scoring import claims
from sentihop.scoring.scores import Attention
from stages.files import read_params, write_text
from stages.plan import dataset_names, run_files
from stages.scoring import Sheet

ABOUT_OPTIONAL = """\
# Optional results

Each folder here holds the results of costly work that is off by default, in files like those one
level up. `dvc repro` leaves a folder alone until its work is switched on. Its `provenance.json`
gives the command, and the hashes of the inputs. The report marks a row as stale once they differ.
"""


def main() -> None:
    params = read_params()
    sheet = Sheet(params)
    for name in dataset_names(params):
        tables = [sheet.table(p).drop_columns("test_attention") for p in run_files(name, params)]
        results, rows = sheet.add_runs(name, [run for t in tables for run in t.to_pylist()])
        ranking = claims.rank(rows, results.outcomes)
        sheet.scores.claims += claims.judge_claims(rows, results.outcomes)
        sheet.scores.rankings += ranking
        if name in params["aspect_datasets"]:
            judge = next(iter(params["variants"]["compact"] + [r.best for r in ranking]), "")
            files = [f"results/extraction/{name}/{kind}.parquet" for kind in ("expected", "found")]
            sheet.add_found(results, files[0], files[1], "extractor", judge)
    for name in params["studies"]["attention"]["datasets"]:
        maps = sheet.json(f"results/attention/{name}.json")
        sheet.scores.attention += [Attention(dataset=name, **weights) for weights in maps]

    folder = Path(params["report_dir"])
    sheet.write(folder)
    write_text(folder / "plots/learning_curves.csv", exports.learning_curves_csv(sheet.datasets))
    write_text(folder / "plots/hops.csv", exports.hops_csv(sheet.scores))
    write_text(folder / "plots/confusion.csv", exports.confusion_csv(sheet.scores))
    write_text(folder / "optional/README.md", ABOUT_OPTIONAL)  # so that the folder always exists


if __name__ == "__main__":
    main()
