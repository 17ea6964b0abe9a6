"""Assign each text, and with it its examples, to train, validation or test, and to a fold."""

from sentihop.core import paths
from sentihop.core.errors import SentihopError
from sentihop.core.files import read_table, write_json, write_rows
from sentihop.core.parameters import read_params
from sentihop.core.plan import data_plan, datasets_read
from sentihop.core.records import EXAMPLES, SENTENCES
from sentihop.corpus.options import SplitSettings
from sentihop.corpus.split import deal_folds, split


def main() -> None:
    params = read_params()
    for name in datasets_read():
        examples = read_table(paths.table(paths.FILTERED, name)).to_pandas()
        texts = read_table(paths.table(paths.PARSED, name, "sentences")).to_pandas()
        settings = SplitSettings(**params["datasets"][name]["split"])
        count = data_plan()[name].folds
        try:
            examples, texts = split(examples, texts, settings)
            folds = deal_folds(examples, count, settings.seed) if count else {}
        except SentihopError as error:
            raise SentihopError(f"{name} cannot be split. {error}") from None
        write_json(paths.folds(name), folds)
        write_rows(paths.table(paths.SPLIT, name), examples, EXAMPLES)
        write_rows(paths.table(paths.SPLIT, name, "sentences"), texts, SENTENCES)
