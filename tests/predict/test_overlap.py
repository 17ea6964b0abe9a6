"""`evaluate` names all that a model learned from, and counts the file's texts among that."""

from contextlib import chdir
from dataclasses import replace

import pyarrow as pa
import pytest

import sentihop
from sentihop.core import paths
from sentihop.core.files import write_table
from sentihop.core.records import EXAMPLES
from sentihop.models.bundle.writing import TEXTS
from sentihop.predict.evaluation import overlap_warnings
from sentihop.predict.scorer import UNRECORDED
from sentihop.reviews.model.bundles import SHIPPED, open_bundle
from sentihop.text.tokenizer import Tokenizer
from sentihop.training.storage import bundle_folder, save_run
from sentihop.vectors.store import install
from tests.predict.bundles import trained

pytestmark = pytest.mark.slow
LABELLED = """text,aspect,label
"GOOD tea, really",tea,positive
Good tea really!,Good,positive
Cold tea,tea,negative
Weak tea,tea,negative
Odd tea,tea,neutral
New tea,tea,neutral
"""


def saved(root, variant):
    """As the pipeline saves it, if these had been its tables."""
    splits = {"train": "Good tea really", "validation": "Cold tea", "test": "Odd tea"}
    run, bundle = trained(variant)
    with chdir(root):
        for part, texts in {None: splits, "extra": {"cafes": "Weak tea."}}.items():
            rows = [{"split": split, "text": text} for split, text in texts.items()]
            tokens = Tokenizer("en").table(pa.Table.from_pylist(rows, EXAMPLES))
            write_table(paths.table(paths.TOKENS, "shop", part), tokens, "en")
        write_table(paths.table(paths.VOCAB, "shop"), tokens, install("sample").model_dump())
        save_run("shop", run, "aspect", bundle.config.labels)
    (root / "labelled.csv").write_text(LABELLED)
    return root / bundle_folder(run.plan.family, "shop", variant)


@pytest.mark.parametrize(
    ("variant", "extra"), [("memnet", {}), ("compact", {"cafes/train": 1})], ids=["own", "extra"]
)
def test_texts_that_a_model_has_seen_are_counted_by_their_source(tmp_path, variant, extra):
    folder = saved(tmp_path, variant)
    evaluation = sentihop.load(folder).evaluate(tmp_path / "labelled.csv")
    assert evaluation.learned_from == ["shop", *["cafes"] * len(extra)]
    assert evaluation.seen == {"shop/train": 1, "shop/validation": 1} | extra
    (warning,) = overlap_warnings(evaluation)
    assert f"has seen {2 + len(extra)} texts of this file" in warning
    assert overlap_warnings(replace(evaluation, seen={})) == []


def test_a_bundle_without_the_record_admits_its_extra_data(tmp_path):
    folder = saved(tmp_path, "compact")
    (folder / TEXTS).unlink()
    evaluation = sentihop.load(folder).evaluate(tmp_path / "labelled.csv")
    assert (evaluation.learned_from, evaluation.seen) == (["shop", UNRECORDED], {})


def test_the_shipped_model_records_its_corpora():
    texts = open_bundle(SHIPPED / "general").texts
    assert {"beauty", "flightabsa", "tsa_md"} <= set(texts.datasets("train"))
    assert {"book", "grocery"} <= set(texts.datasets("validation")) - set(texts.datasets("train"))


def test_an_export_keeps_the_record(tmp_path):
    model = sentihop.load(saved(tmp_path, "memnet"))
    model.export(tmp_path / "copy")
    assert open_bundle(tmp_path / "copy").texts == model.bundle.texts is not None
