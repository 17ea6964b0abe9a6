"""Read a dataset's raw files into its examples, all its sentences, and notes on what was mended."""

import sys
from pathlib import Path

import pyarrow as pa

from sentihop.corpus.options import ReadOptions
from sentihop.corpus.sources import SAMPLE
from sentihop.corpus.training_files import read_training_file
from sentihop.records import EXAMPLES, SENTENCES
from stages.files import PARAMS, read_json, read_params, write_json, write_table


def main(task: str, dataset: str) -> None:
    values = read_params()["datasets"][dataset]["reading"]
    options = ReadOptions.parse(values, PARAMS, f"datasets.{dataset}.reading")
    sources = read_json(f"data/raw/{dataset}/sources.json")
    examples, sentences = [], []
    notes: dict[str, dict[str, dict[str, int]]] = {"skipped": {}, "repaired": {}}
    for role, name in sources.items():
        copy = Path("data/raw", dataset, role, Path(name).name)
        split, corpus = read_training_file(copy, name, role, task == "aspect", options)
        examples += [{"split": split, **example._asdict()} for example in corpus.examples]
        sentences += [{"split": split, "text": text} for text in corpus.sentences]
        for verb, lines_of in (("skipped", corpus.skipped), ("repaired", corpus.repaired)):
            counts = notes[verb].setdefault(split, {})
            for reason, lines in lines_of.items():
                counts[reason] = counts.get(reason, 0) + len(lines)
                print(f"{name}: {verb} {len(lines)}: {reason}", file=sys.stderr)
    folder, is_sample = "data/parsed", all(name.startswith(SAMPLE) for name in sources.values())
    write_table(f"{folder}/{dataset}.parquet", pa.Table.from_pylist(examples, EXAMPLES))
    write_table(f"{folder}/{dataset}.sentences.parquet", pa.Table.from_pylist(sentences, SENTENCES))
    write_json(f"data/notes/{dataset}.json", {**notes, "sample": is_sample})


if __name__ == "__main__":
    main(*sys.argv[1:])
