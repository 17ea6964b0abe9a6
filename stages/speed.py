"""Time the predictions of every saved model of the default run, or of one optional variant."""

from pathlib import Path

from sentihop.core import paths
from sentihop.core.files import read_table, write_json
from sentihop.core.parameters import read_params
from sentihop.core.plan import results_plan
from sentihop.core.records import Example
from sentihop.models.base.family import family_of
from sentihop.models.bundle.reading import load_bundle
from sentihop.predict.family_scorer import FamilyScorer
from sentihop.studies.timing.hardware import hardware
from sentihop.studies.timing.throughput import per_second
from sentihop.training.storage import bundle_folder


def main(target: str = str(paths.SPEED), optional: str = "", datasets: str = "") -> None:
    """`datasets` is the parameter that lists those of the optional variant."""
    timed = {name: plan.variants for name, plan in results_plan().items()}
    if optional:
        timed = {name: [optional] for name in read_params()[datasets]}
    rows = []
    for name, variants in timed.items():
        table, tokenizer = read_table(paths.table(paths.TOKENS, name)).to_pylist(), None
        examples = [
            Example(r["text"], r["start"], r["end"]) for r in table if r["split"] == "train"
        ]
        for variant in variants:
            folder = bundle_folder(family_of(variant), name, variant)
            scorer = FamilyScorer(load_bundle(folder), folder)
            scorer.tokenizer = tokenizer = tokenizer or scorer.tokenizer  # one for all variants
            settings = scorer.bundle.model.settings.model_dump()
            rate = round(per_second(scorer, examples), 1)
            rows.append(
                {
                    "dataset": name,
                    "variant": variant,
                    "per_second": rate,
                    "settings": None if optional else settings,
                }
            )
    write_json(Path(target), {"hardware": hardware(), "rows": rows})
