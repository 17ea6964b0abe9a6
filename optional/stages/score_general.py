"""Score every seed of `general` on the test splits and the behavioural cases; write its card."""

from pathlib import Path

from sentihop.core.parameters import read_params
from sentihop.project.model_card import write_card
from sentihop.reviews.training import paths
from sentihop.reviews.training.scoring.results import FACTS
from sentihop.reviews.training.scoring.study import score_model
from stages import ROOT


def main(model: str) -> None:
    folder = Path(read_params()["report_dir"], "optional", model)
    score_model(model, ROOT).save(folder)
    write_card({folder / FACTS: paths.runs(model)})
