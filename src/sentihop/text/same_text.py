"""The one rule for when two texts are the same: in splits, extra data, repeats and overlaps."""

import re
from hashlib import sha256

from sentihop.text.cleaning import normalise


def text_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing or punctuation, as MAMS's and SemEval's do.

    A text without a letter or a digit keeps its signs.
    """
    folded = normalise(text).casefold()
    return re.sub(r"[\W_]+", "", folded) or "".join(folded.split())


def text_hash(text: str) -> int:
    """64 bits, by which a text can be recognised and not read. Bundles store them."""
    return int.from_bytes(sha256(text_key(text).encode(errors="replace")).digest()[:8], signed=True)
