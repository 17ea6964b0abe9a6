"""Score every seed of `general` on the test splits and the behavioural cases, for its card."""

import sys
from pathlib import Path

from sentihop.core.files import write_json
from sentihop.core.hashes import file_hash, files_in
from sentihop.predictor import Predictor
from sentihop.reviews.training import paths
from sentihop.reviews.training.study import score_model
from stages import read_params


def main(model: str) -> None:
    folder = Path(read_params()["report_dir"], "optional", model)
    score_model(model, Predictor.load).save(folder)
    read = (paths.runs(model), paths.corpus(model, "any").parent)
    files = sorted(file for each in read for file in files_in(each))
    provenance = {
        "command": f"dvc exp run -S '{paths.PARAMS}:opinion_models=[{model}]'",
        "inputs": {file.as_posix(): file_hash(file) for file in files},
    }
    write_json(folder / "provenance.json", provenance)


if __name__ == "__main__":
    main(*sys.argv[1:])
