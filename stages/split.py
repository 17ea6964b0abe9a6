"""Assign each text, and with it its examples, to train, validation or test."""

import sys

import pyarrow as pa

from sentihop.corpus.split import split
from sentihop.corpus.split_settings import SplitSettings
from sentihop.errors import SentihopError
from sentihop.records import EXAMPLES, SENTENCES
from stages.files import PARAMS, read_params, read_table, write_table


def main(dataset: str) -> None:
    values = read_params()["datasets"][dataset]["split"]
    settings = SplitSettings.parse(values, PARAMS, f"datasets.{dataset}.split")
    examples = read_table(f"data/filtered/{dataset}.parquet").to_pandas()
    sentences = read_table(f"data/parsed/{dataset}.sentences.parquet").to_pandas()
    try:
        examples, sentences = split(examples, sentences, settings)
    except SentihopError as error:
        raise SentihopError(f"{dataset} cannot be split. {error}") from None
    write_table(f"data/split/{dataset}.parquet", pa.Table.from_pandas(examples, EXAMPLES))
    write_table(
        f"data/split/{dataset}.sentences.parquet", pa.Table.from_pandas(sentences, SENTENCES)
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
