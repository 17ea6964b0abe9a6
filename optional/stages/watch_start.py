"""Link to the folder that `adapt.start` names, so that DVC sees its edits."""

from pathlib import Path

from sentihop.project import watched
from sentihop.reviews.model.bundles import open_bundle
from sentihop.reviews.training.adapting.settings import read_adapt_settings


def main(dataset: str) -> None:
    start = read_adapt_settings().start
    open_bundle(start)  # If it is not there yet, this stage must fail, so that it runs again.
    watched.watch(watched.OPTIONAL / f"start_{dataset}", start, Path())
