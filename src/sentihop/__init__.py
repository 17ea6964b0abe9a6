"""Aspect-level and sentence-level sentiment models, trained and compared by a DVC pipeline."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING, Any

from sentihop.answers import Evaluation, Explanation, FoundOpinion, Prediction
from sentihop.core.errors import SentihopError

if TYPE_CHECKING:
    import pandas as pd

    from sentihop.analyze.frames import Findings
    from sentihop.predictor import Predictor

__version__ = "0.2.0"
__all__ = [
    "Evaluation",
    "Explanation",
    "FoundOpinion",
    "Prediction",
    "SentihopError",
    "findings",
    "load",
]


def load(path: str | PathLike[str], device: str = "cpu") -> Predictor:
    """Open `general`, or a bundle such as `models/restaurant/memnet`. See docs/predicting.md."""
    # Imported late, so that `import sentihop` costs a stage or `--help` nothing.
    from sentihop.predictor import Predictor

    return Predictor.load(path, device)


def findings(
    reviews: pd.DataFrame | Iterable[str], model: str | PathLike[str] = "general", **options: Any
) -> Findings:
    """The opinions and the themes of many reviews, as data frames. See docs/analyzing.md.

    The options are those of `Predictor.findings`, such as `text`, `by` and `rating`.
    """
    return load(model).findings(reviews, **options)
