"""Other datasets' training examples, cleared of every text that a model is ever scored on."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from sentihop.corpus.conflict import drop_conflict
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.split import split
from sentihop.corpus.split_settings import SplitSettings
from sentihop.corpus.training_files import read_training_file
from sentihop.records import EXAMPLES, SENTENCES, Example

HELD_OUT = "a validation or test split has its text"
OTHER_LABEL = "the dataset does not have its label"


class Source(NamedTuple):
    examples: list[Example]  # of its training split
    held_out: list[str]  # the texts of its other splits


def read_source(files: Mapping[str, Path], options: ReadOptions, settings: SplitSettings) -> Source:
    """Split just as the pipeline splits it, whether or not that dataset is switched on."""
    corpora = [
        read_training_file(path, path.name, role, True, options) for role, path in files.items()
    ]
    rows = [(name, *example) for name, corpus in corpora for example in corpus.examples]
    texts = [(name, text) for name, corpus in corpora for text in corpus.sentences]
    kept, _ = drop_conflict(pd.DataFrame(rows, columns=EXAMPLES.names))
    examples, sentences = split(kept, pd.DataFrame(texts, columns=SENTENCES.names), settings)
    training = examples.loc[examples["split"] == "train", ["text", "start", "end", "label"]]
    held_out = sentences.loc[sentences["split"] != "train", "text"]
    return Source([Example(*row) for row in training.itertuples(index=False)], list(held_out))


def cleared(
    sources: Mapping[str, Source], held_out: Iterable[str], labels: set[str]
) -> dict[str, tuple[list[Example], Counter[str]]]:
    """Each source's usable examples, and how many were left out for each reason.

    `held_out` and `labels` are those of the dataset that the examples are for.
    """
    barred = {
        *map(_letters, held_out),
        *(_letters(t) for s in sources.values() for t in s.held_out),
    }
    result = {}
    for name, source in sources.items():
        kept, reasons = [], Counter[str]()
        for example in source.examples:
            if _letters(example.text) in barred:
                reasons[HELD_OUT] += 1
            elif example.label not in labels:
                reasons[OTHER_LABEL] += 1
            else:
                kept.append(example)
        result[name] = kept, reasons
    return result


def _letters(text: str) -> str:
    """MAMS has SemEval's sentences with other case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", text.casefold())
