"""Importing spaCy without paying for torch."""

import importlib
import sys


def import_spacy_without_torch() -> None:
    """Import spaCy while hiding torch, which its library thinc would load and never use here.

    That saves two thirds of the import's time and memory. But thinc then cannot wrap torch models
    in this process, so only our commands and stages call this: `sentihop.load` does not.
    """
    if "torch" in sys.modules:
        return
    sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        importlib.import_module("spacy")
    finally:
        del sys.modules["torch"]
