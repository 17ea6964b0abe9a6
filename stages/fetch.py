"""Gather a dataset's raw files in data/raw/DATASET/ROLE/, with a note of where each came from."""

import json
import shutil
import sys
from pathlib import Path

from sentihop.corpus.sources import own_files, own_name, published_files
from stages.files import output, project_root, read_params


def main(origin: str, dataset: str) -> None:
    params = read_params()
    names = params[origin][dataset]
    if origin == "own":
        files = own_files(names, project_root())
        names = {role: own_name(name) for role, name in names.items()}
    elif dataset in params["aspect_datasets"] + params["sentence_datasets"]:
        files = published_files(names, project_root())
    else:
        print(f"{dataset} is switched off, so nothing is fetched.", file=sys.stderr)
        files = {}
    with output(f"data/raw/{dataset}") as folder:
        folder.mkdir()
        for role, path in files.items():
            (folder / role).mkdir()
            shutil.copyfile(path, folder / role / Path(names[role]).name)
        (folder / "sources.json").write_text(json.dumps({role: names[role] for role in files}))


if __name__ == "__main__":
    main(*sys.argv[1:])
