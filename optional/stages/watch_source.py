"""Link to the model or vectors that optional work starts from, so that DVC sees their edits."""

from pathlib import Path

from sentihop.core.parameters import read_params
from sentihop.core.paths import OPTIONAL_PARAMS
from sentihop.project import watched
from sentihop.vectors.store import users_file
from stages import ROOT


def main(work: str) -> None:
    optional = read_params(Path(OPTIONAL_PARAMS))
    if work in ("encoder", "encoder_sentences"):
        source = read_params()["encoder"]["pretrained"]
    elif work == "gap":
        source = optional["gap"]["vectors"]
        source = source if source and users_file(source, ROOT) else None
    else:  # a model of opinions, whose block holds only what differs from general's
        source = (optional["general"] | (optional.get(work) or {}))["pretrained"]
    watched.watch(watched.OPTIONAL / work, source, ROOT)
