"""Where the stages of the `general` model keep their files. optional/dvc.yaml names the same."""

from pathlib import Path

from sentihop.core import paths

CORPORA = Path("data/opinions")


def corpus(name: str) -> Path:
    """A table of records.OPINIONS."""
    return paths.table(CORPORA, name)


def runs(variant: str) -> Path:
    """It holds a bundle for each seed, named `seed-0` and so on, and `validation.json`."""
    return paths.OPTIONAL / variant


def bundle(variant: str) -> Path:
    """The run that did best on validation."""
    return paths.MODELS / "opinions" / variant
