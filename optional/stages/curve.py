"""Score a model of opinions on a new domain, before and after adapting to ever more reviews."""

from pathlib import Path

from sentihop.core.files import write_text
from sentihop.core.parameters import read_params
from sentihop.project.model_card import write_card
from sentihop.reviews.training import paths
from sentihop.reviews.training.adapt_settings import Curve, read_adapt_settings
from sentihop.reviews.training.adapting import load_start
from sentihop.reviews.training.curve import COLUMNS, curve_rows
from sentihop.scoring.exports import csv_text


def main(model: str) -> None:
    params, optional = read_params(), read_params(Path(paths.PARAMS))
    training = read_adapt_settings().training
    curve = Curve.parse(optional["curve"].get(model), paths.PARAMS, f"curve.{model}")
    start = load_start(str(paths.bundle(model)))
    rows = curve_rows(model, start, curve, training, params["device"])
    table = Path(params["report_dir"], "optional", "curve", f"{model}.csv")
    write_text(table, csv_text(COLUMNS, rows))
    write_card({table: paths.bundle(model)})
