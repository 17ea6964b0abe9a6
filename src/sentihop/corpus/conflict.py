"""The filter of Tang et al., section 4.1: aspects both praised and blamed are left out."""

import pandas as pd

from sentihop.records import CONFLICT


def drop_conflict(examples: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, int]]:
    """The other examples, and how many were dropped from each split."""
    is_conflict = examples["label"] == CONFLICT
    dropped = is_conflict.groupby(examples["split"], sort=False).sum()
    return examples[~is_conflict], {str(split): int(n) for split, n in dropped.items()}
