"""The sample corpus, taken through the data stages' functions without DVC."""

from functools import cache
from pathlib import Path

import pandas as pd
import pyarrow as pa
from ruamel.yaml import YAML

from sentihop.corpus.conflict import drop_conflict
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.sources import published_files
from sentihop.corpus.split import split
from sentihop.corpus.split_settings import SplitSettings
from sentihop.corpus.training_files import read_training_file
from sentihop.extraction.annotations import annotate
from sentihop.models.registry import VARIANTS, variant_settings
from sentihop.records import EXAMPLES, SENTENCES, TOKENS, Example
from sentihop.text.tokenizer import Tokenizer
from sentihop.text.vector_store import install, open_table
from sentihop.text.vocabulary import build_vocabulary
from sentihop.training.dataset import Dataset
from sentihop.training.run import Plan

ROOT = Path(__file__).parent.parent
PARAMS = YAML(typ="safe").load(ROOT / "params.yaml")


@cache
def _parsed_and_split(name):
    files = published_files(PARAMS["published"][name], ROOT)
    rows, texts = [], []
    for role, path in files.items():
        part, corpus = read_training_file(path, path.name, role, "train" in files, ReadOptions())
        rows += [{"split": part, **example._asdict()} for example in corpus.examples]
        texts += [{"split": part, "text": text} for text in corpus.sentences]
    examples, _ = drop_conflict(pd.DataFrame(rows))
    settings = SplitSettings(**PARAMS["datasets"][name]["split"])
    return rows, *split(examples, pd.DataFrame(texts), settings)


@cache
def annotations(name="sample"):
    rows, _, texts = _parsed_and_split(name)
    texts = pa.Table.from_pandas(texts, SENTENCES)
    return annotate(pa.Table.from_pylist(rows, EXAMPLES), texts, Tokenizer("en"))


@cache
def tokens(name):
    """The table of the tokenize stage, for `sample`, `sample_sentences` or a published dataset."""
    _, examples, _ = _parsed_and_split(name)
    columns = pa.Table.from_pandas(examples, preserve_index=False).to_pydict()
    words = Tokenizer("en")(list(map(Example, columns["text"], columns["start"], columns["end"])))
    columns["words"] = [words.words_of(row) for row in range(len(words))]
    columns["aspect_start"], columns["aspect_end"] = words.aspect_start, words.aspect_end
    return pa.table(columns, schema=TOKENS)


@cache
def dataset(name):
    vocabulary = build_vocabulary(tokens(name), open_table(install("sample")))
    return Dataset.from_tables(tokens(name), vocabulary)


def dataset_name(variant):
    return "sample_sentences" if VARIANTS[variant].family == "cnn" else "sample"


def plan(variant, seed=0, **changes):
    """The variant as params.yaml sets it, but for two epochs and without the parser."""
    quick = {"majority": {}, "svm": {"parser": False}}.get(variant, {"epochs": 2})
    return Plan(variant, variant_settings(variant, PARAMS, "params.yaml", **quick | changes), seed)
