"""Read each dataset's raw files into its examples, texts, opinions and notes on what was mended."""

import sys
from pathlib import Path

from sentihop.core import paths
from sentihop.core.files import read_json, write_json, write_rows
from sentihop.core.parameters import read_params
from sentihop.core.plan import data_plan, datasets_read
from sentihop.core.records import EXAMPLES, OPINIONS, SENTENCES
from sentihop.corpus.locations import SAMPLE
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.read import read_training_file


def main() -> None:
    params, plans = read_params(), data_plan()
    paths.PARSED.mkdir(exist_ok=True)
    for name in datasets_read():
        folder = paths.PUBLISHED / name if (paths.PUBLISHED / name).is_dir() else paths.OWN / name
        options = ReadOptions(**params["datasets"][name]["reading"])
        parse(name, folder, plans[name].has_aspects, options)


def parse(dataset: str, folder: Path, has_aspects: bool, options: ReadOptions) -> None:
    sources, examples, sentences, opinions = read_json(folder / "sources.json"), [], [], []
    notes: dict[str, dict[str, dict[str, int]]] = {"skipped": {}, "repaired": {}}
    corrections = []  # the splits whose labels began as a model's answers
    for role, name in sources.items():
        split, corpus = read_training_file(
            folder / role / Path(name).name, name, role, has_aspects, options
        )
        examples += [{"split": split, **example._asdict()} for example in corpus.examples]
        sentences += [{"split": split, "text": text} for text in corpus.sentences]
        opinions += [{"split": split, **opinion._asdict()} for opinion in corpus.opinions]
        corrections += [split] * corpus.is_corrections
        for verb, lines_of in (("skipped", corpus.skipped), ("repaired", corpus.repaired)):
            counts = notes[verb].setdefault(split, {})
            for reason, lines in lines_of.items():
                counts[reason] = counts.get(reason, 0) + len(lines)
                print(f"{name}: {verb} {len(lines)}: {reason}", file=sys.stderr)
    write_rows(paths.table(paths.PARSED, dataset), examples, EXAMPLES)
    write_rows(paths.table(paths.PARSED, dataset, "sentences"), sentences, SENTENCES)
    if has_aspects:
        write_rows(paths.table(paths.PARSED, dataset, "opinions"), opinions, OPINIONS)
    is_sample = all(name.startswith(SAMPLE) for name in sources.values())
    facts = {"sample": is_sample, "corrections": corrections}
    write_json(paths.notes(paths.PARSED, dataset), {**notes, **facts})
