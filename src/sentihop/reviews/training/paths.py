"""Where the stages of the `general` model keep their files. optional/dvc.yaml names the same.

`model` is the name of a block in optional/params.yaml, as `opinion_models` lists them.
"""

from collections.abc import Iterable
from pathlib import Path

from sentihop.core import paths

PARAMS = paths.OPTIONAL_PARAMS
SHIPPED = Path("src/sentihop/shipped")  # a folder for each model, and `themes`


def corpus(model: str, name: str) -> Path:
    """A table of records.OPINIONS."""
    return paths.table(Path("data/opinions", model), name)


def runs(model: str) -> Path:
    """It holds a bundle for each seed, named `seed-0` and so on, and `validation.json`."""
    return paths.OPTIONAL / model


def bundle(model: str) -> Path:
    """The run that did best on validation."""
    return paths.MODELS / "opinions" / model


def size_of(folder: Path, names: Iterable[str] = ("*",)) -> int:
    """The bytes of its files with these names."""
    return sum(file.stat().st_size for name in names for file in folder.glob(name))
