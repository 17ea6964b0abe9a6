"""Cut every table of texts into words, and find the aspects among them.

A dataset that only a study names gets empty tables, by which the study knows to skip it.
"""

from functools import cache

import pyarrow as pa

from sentihop.core import paths
from sentihop.core.files import read_table, write_table
from sentihop.core.parameters import read_params
from sentihop.core.plan import data_plan
from sentihop.core.records import EXAMPLES, TOKENS, Example
from sentihop.text.spacy_import import import_spacy_without_torch
from sentihop.text.tokenizer import Tokenizer, annotate

Tables = dict[paths.Part | None, pa.Table]

# The sentence of the paper's Tables 4 and 5.
TEXT = "great food but the service was dreadful!"
PROBE = [Example(TEXT, 19, 26, "negative"), Example(TEXT, 6, 10, "positive")]


def main() -> None:
    import_spacy_without_torch()
    params, tokenizer_for = read_params(), cache(Tokenizer)
    for name, plan in data_plan().items():
        tables: Tables = dict.fromkeys((None, "probe"), TOKENS.empty_table())
        language = params["datasets"][name]["language"] if plan.is_active else None
        if language:
            tables = tokenize(name, tokenizer_for(language), plan.has_aspects)
        for part, table in tables.items():
            write_table(paths.table(paths.TOKENS, name, part), table, origin=language)


def tokenize(name: str, tokenizer: Tokenizer, has_aspects: bool) -> Tables:
    tables: Tables = {
        None: tokenizer.table(read_table(paths.table(paths.SPLIT, name))),
        "extra": tokenizer.table(read_table(paths.table(paths.EXTRA, name))),
    }
    if has_aspects:
        probe = [{"split": "test", **example._asdict()} for example in PROBE]
        tables["probe"] = tokenizer.table(pa.Table.from_pylist(probe, EXAMPLES))
        with_conflicts = read_table(paths.table(paths.PARSED, name))
        texts = read_table(paths.table(paths.SPLIT, name, "sentences"))
        tables["annotations"] = annotate(with_conflicts, texts, tokenizer)
    return tables
