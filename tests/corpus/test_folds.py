from collections import Counter

import pandas as pd
import pytest

from sentihop.core.errors import SentihopError
from sentihop.corpus.split import deal_folds


def examples(rare=6, validation=6):
    rows = [("train", f"Soup {i}.", "good") for i in range(12)]
    rows += [("train", f"soup  {i}", "good") for i in range(12)]  # the same texts
    rows += [("train", f"jam {i}", "bad") for i in range(rare)]
    rows += [("validation", f"tea {i}", "good") for i in range(validation)]
    return pd.DataFrame([*rows, ("test", "pie", "bad")], columns=["split", "text", "label"])


def test_a_text_stays_whole_and_each_fold_gets_its_share_of_each_label_and_split():
    folds = deal_folds(examples(), 3, seed=0)
    train = folds["train"]
    assert train[:12] == train[12:24]
    shares = [Counter(part) for part in (train[:12], train[24:], folds["validation"])]
    assert shares == [dict.fromkeys(range(3), count) for count in (4, 2, 2)]


def test_the_seed_decides_the_folds_and_the_file_s_order_does_not():
    folds, backwards = (deal_folds(table, 3, 0) for table in (examples(), examples()[::-1]))
    assert folds == {split: own[::-1] for split, own in backwards.items()}
    assert folds != deal_folds(examples(), 3, 1)


@pytest.mark.parametrize(
    ("table", "count", "message"),
    [
        (examples(), 25, "only 24 texts"),
        (examples(rare=1), 3, "label 'bad' are in one fold"),
        (examples(validation=1), 3, "validation texts are in one fold"),
    ],
)
def test_folds_that_would_leave_a_model_without_something_are_refused(table, count, message):
    with pytest.raises(SentihopError, match=message):
        deal_folds(table, count, 0)
