"""The one rule for when two texts are the same: in splits, extra data, repeats and overlaps."""

import re

from sentihop.normalising import normalise


def text_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing or punctuation, as MAMS's and SemEval's do.

    A text without a letter or a digit keeps its signs.
    """
    folded = normalise(text).casefold()
    return re.sub(r"[\W_]+", "", folded) or "".join(folded.split())
