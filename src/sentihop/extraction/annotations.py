"""Every text of a dataset with all its aspects, as an extractor learns from them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from sentihop.extraction.sentences import cut
from sentihop.models.base.tagging import Sentence, Span, spans_of, tags_of
from sentihop.records import ANNOTATIONS, ROBUSTNESS
from sentihop.text.tokenizer import Tokenizer

Tagger = Callable[[list[Sentence]], list[np.ndarray]]


class Annotated(NamedTuple):
    sentences: list[Sentence]
    aspects: list[Span]


def annotate(examples: pa.Table, texts: pa.Table, tokenizer: Tokenizer) -> pa.Table:
    """`examples` are those from before the conflict filter, and `texts` are split already."""
    given = set(examples["split"].to_pylist())
    labels: dict[tuple[str, str], dict[Span, str]] = defaultdict(dict)
    for row in examples.to_pylist():
        labels[row["split"], row["text"]].setdefault((row["start"], row["end"]), row["label"])
    rows = []
    for split, text in dict.fromkeys(zip(*texts.to_pydict().values(), strict=True)):
        if split == ROBUSTNESS:  # its rows mark one aspect each, and leave the others unmarked
            continue
        own = labels[split if split in given else "train", text]
        aspects = [{"start": s, "end": e, "label": label} for (s, e), label in sorted(own.items())]
        sentences = [s._replace(tags=tags_of(s, own))._asdict() for s in cut(tokenizer, text)]
        rows.append({"split": split, "text": text, "aspects": aspects, "sentences": sentences})
    return pa.Table.from_pylist(rows, ANNOTATIONS)


def by_split(annotations: pa.Table) -> dict[str, list[Annotated]]:
    splits = defaultdict(list)
    for row in annotations.to_pylist():
        sentences = [Sentence(**sentence) for sentence in row["sentences"]]
        aspects = [(aspect["start"], aspect["end"]) for aspect in row["aspects"]]
        splits[row["split"]].append(Annotated(sentences, aspects))
    return dict(splits)


def sentences_of(texts: Sequence[Annotated]) -> list[Sentence]:
    return [sentence for text in texts for sentence in text.sentences]


def find(tagger: Tagger, texts: Sequence[Annotated]) -> list[list[Span]]:
    """The aspects that a model finds in each text. It is not shown the right tags."""
    tags = iter(tagger([sentence._replace(tags=()) for sentence in sentences_of(texts)]))
    return [
        [
            span
            for sentence, own in zip(text.sentences, islice(tags, len(text.sentences)), strict=True)
            for span in spans_of(sentence, own)
        ]
        for text in texts
    ]


def found_row(tagger: Tagger, splits: dict[str, list[Annotated]], seed: int) -> dict[str, Any]:
    """A row of records.FOUND."""
    return {"seed": seed} | {name: find(tagger, splits[name]) for name in ("validation", "test")}
