"""Assign each text, and with it its examples, to train, validation or test."""

import pyarrow as pa

from sentihop.core import paths
from sentihop.core.errors import SentihopError
from sentihop.core.files import read_table, write_table
from sentihop.core.plan import datasets_read
from sentihop.core.records import EXAMPLES, SENTENCES
from sentihop.corpus.split import split
from sentihop.corpus.split_settings import SplitSettings
from stages import read_params


def main() -> None:
    params = read_params()
    for name in datasets_read():
        examples = read_table(paths.table(paths.FILTERED, name)).to_pandas()
        texts = read_table(paths.table(paths.PARSED, name, "sentences")).to_pandas()
        try:
            examples, texts = split(
                examples, texts, SplitSettings(**params["datasets"][name]["split"])
            )
        except SentihopError as error:
            raise SentihopError(f"{name} cannot be split. {error}") from None
        write_table(paths.table(paths.SPLIT, name), pa.Table.from_pandas(examples, EXAMPLES))
        write_table(
            paths.table(paths.SPLIT, name, "sentences"), pa.Table.from_pandas(texts, SENTENCES)
        )


if __name__ == "__main__":
    main()
