"""Score work that is off by default into its own folder, which a default run leaves alone."""

import sys
from pathlib import Path

from sentihop.scoring import claims
from sentihop.scoring.optional import ABLATION
from sentihop.scoring.scores import HEADLINE
from stages.files import read_params
from stages.hashes import OPTIONAL
from stages.scoring import Sheet

# Each folder's work, its datasets, and the parameter that switches it on.
FOLDERS = {
    "encoder": ("encoder", "aspect_datasets", "variants.encoder=[encoder]"),
    "encoder_sentences": ("encoder", "sentence_datasets", "variants.encoder_sentences=[encoder]"),
    ABLATION: (ABLATION, "aspect_datasets", "studies.ablation=[compact]"),
}


def main(folder: str) -> None:
    params, (work, datasets, switch) = read_params(), FOLDERS[folder]
    sheet, trained_from = Sheet(params), {}
    for name in params[datasets]:
        made = f"{OPTIONAL}/{work}/{name}"
        runs = sheet.table(f"{made}/runs.parquet").drop_columns("test_attention").to_pylist()
        results, rows = sheet.add_runs(name, [run | {"study": HEADLINE} for run in runs])
        trained_from[name] = sheet.json(f"{made}/inputs.json")
        if folder == ABLATION:
            sheet.scores.rankings += claims.rank(rows, results.outcomes, best="compact")
        elif folder == "encoder":
            files = f"data/annotations/{name}.parquet", f"{made}/found.parquet"
            sheet.add_found(results, *files, extractor=work, variant=work)
    command = f"dvc exp run -S '{switch}'"
    sheet.write(
        Path(params["report_dir"], "optional", folder), command=command, trained_from=trained_from
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
