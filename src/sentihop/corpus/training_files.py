"""Reading a file to train or test on: its examples need labels, and must fit the task."""

from dataclasses import replace
from pathlib import Path

from sentihop.core.errors import SentihopError
from sentihop.core.records import ROBUSTNESS, SPLITS
from sentihop.corpus.options import ReadOptions, spelled
from sentihop.corpus.read import Corpus, read_corpus

NO_LABEL = "it has no label"


def read_training_file(
    path: Path, name: str, role: str, has_aspects: bool, options: ReadOptions
) -> tuple[str, Corpus]:
    """The file's split and its labelled examples. Errors call the file `name`.

    A role is a split, or else the label of every line of a training file, as in MR's two.
    """
    is_split = role in (*SPLITS, ROBUSTNESS)
    try:
        corpus = read_corpus(path, options if is_split else ReadOptions(format="text"))
    except SentihopError as error:
        raise SentihopError(str(error).replace(str(path), name)) from None
    if corpus.has_aspects != has_aspects:
        found, belongs = ("has", "aspect") if corpus.has_aspects else ("has no", "sentence")
        raise SentihopError(
            f"{name} {found} aspects. List its dataset under {belongs}_datasets, "
            "or see how it is read with `sentihop inspect`."
        )
    examples = corpus.examples if is_split else [e._replace(label=role) for e in corpus.examples]
    rows = list(zip(corpus.lines, examples, strict=True))
    unlabelled = [line for line, example in rows if example.label is None]
    if len(unlabelled) == len(rows):
        has_spare_column = "label" not in corpus.roles and len(corpus.columns) > len(corpus.roles)
        remedy = "Add them"
        if has_spare_column and corpus.format != "semeval":
            remedy = f"Name their column with {spelled('label')}"
        raise SentihopError(
            f"{name} has no labels. {remedy}, or see how it is read with `sentihop inspect`."
        )
    return role if is_split else "train", replace(
        corpus,
        examples=[example for _, example in rows if example.label is not None],
        lines=[line for line, example in rows if example.label is not None],
        opinions=[opinion for opinion in corpus.opinions if opinion.label is not None],
        skipped=corpus.skipped | ({NO_LABEL: unlabelled} if unlabelled else {}),
    )
