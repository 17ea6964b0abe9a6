"""Copy the trained `general` into the package, with a notice of its data's credits and terms."""

from sentihop.core.errors import SentihopError
from sentihop.core.files import read_json
from sentihop.project.model_card import write_card
from sentihop.reviews.model import VARIANT
from sentihop.reviews.training import paths
from sentihop.reviews.training.shipping import ship


def main(model: str) -> None:
    if model != VARIANT:
        raise SentihopError(f"{paths.PARAMS}: ship has {model!r}. Set it to [] or [{VARIANT}].")
    trained_on = read_json(paths.runs(model) / "validation.json")["train"]
    ship(paths.bundle(model), trained_on, paths.SHIPPED)
    write_card()  # it says whether the package has its weights
