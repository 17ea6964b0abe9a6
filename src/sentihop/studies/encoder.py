"""The runs of the encoder, which carry on from checkpoints and also find aspects."""

import sys
from functools import partial
from hashlib import sha256
from pathlib import Path

from sentihop.core.records import RunRecord
from sentihop.models.encoder import FAMILY
from sentihop.models.encoder.pretrained import unpacked
from sentihop.training.dataset import Dataset
from sentihop.training.extraction import Splits, found_row
from sentihop.training.run import Plan, Run
from sentihop.training.seeds import headline_run


def key_of(settings: str, tables: list[Path]) -> str:
    """A hash of the settings, the data, and all of our code that this stage has imported."""
    code = sorted(
        str(m.__file__) for name, m in sys.modules.items() if name.startswith("sentihop.")
    )
    contents = [file.read_bytes() for file in (*tables, *map(Path, code))]
    return sha256(b"".join([settings.encode(), *contents])).hexdigest()[:12]


def run_and_find(
    texts: Splits, source: str, files: dict[str, bytes], dataset: Dataset, plan: Plan
) -> tuple[Run, RunRecord]:
    with unpacked(source, files) as local:
        settings = plan.settings.model_copy(update={"pretrained": local})
        run, record = headline_run(dataset, plan._replace(settings=settings))
    if texts:
        tagger = partial(FAMILY.code.tag, run.model, lookup=None)
        record["found"] = found_row(tagger, texts, plan.seed)
    return run, record
