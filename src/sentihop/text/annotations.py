"""Every text of a dataset with all its aspects, as an extractor learns from them."""

from collections import defaultdict

import pyarrow as pa

from sentihop.core.records import ANNOTATIONS, ROBUSTNESS
from sentihop.core.spans import Span, tags_of
from sentihop.text.tokenizer import Tokenizer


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
        label_of = labels[split if split in given else "train", text]
        aspects = [
            {"start": s, "end": e, "label": label} for (s, e), label in sorted(label_of.items())
        ]
        sentences = [
            s._replace(tags=tags_of(s, label_of))._asdict() for s in tokenizer.sentences(text)
        ]
        rows.append({"split": split, "text": text, "aspects": aspects, "sentences": sentences})
    return pa.Table.from_pylist(rows, ANNOTATIONS)
