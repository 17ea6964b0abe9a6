"""The sample corpus, taken through the data stages' functions without DVC."""

from functools import cache

import pandas as pd
import pyarrow as pa

from sentihop.core.records import EXAMPLES, SENTENCES
from sentihop.corpus.locations import published_files
from sentihop.corpus.options import ReadOptions, SplitSettings
from sentihop.corpus.read import read_training_file
from sentihop.corpus.split import drop_conflict, split
from sentihop.models.base.family import family_of
from sentihop.text.tokenizer import Tokenizer, annotate
from sentihop.training.dataset import Dataset
from sentihop.vectors.store import install, open_table
from sentihop.vectors.table import build_vocabulary
from tests.parameters import PARAMS, ROOT, plan_of, settings_of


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
    return Tokenizer("en").table(pa.Table.from_pandas(examples, EXAMPLES))


@cache
def dataset(name):
    vocabulary = build_vocabulary(tokens(name), open_table(install("sample")))
    return Dataset.from_tables(tokens(name), vocabulary)


def dataset_name(variant):
    return "sample" if "aspect" in family_of(variant).tasks else "sample_sentences"


def plan(variant, seed=0, **changes):
    """The variant as tests/params.yaml sets it, but for two epochs and without the parser."""
    known = family_of(variant).settings.model_fields
    quick = {key: value for key, value in {"parser": False, "epochs": 2}.items() if key in known}
    return plan_of(variant, settings_of(variant, PARAMS, **quick | changes), seed)
