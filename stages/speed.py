"""Time the predictions of every saved model of the default run, or of one optional variant."""

from pathlib import Path
from time import perf_counter

from sentihop.core import paths
from sentihop.core.files import read_table, write_json
from sentihop.core.parameters import read_params
from sentihop.core.plan import results_plan
from sentihop.core.records import Example
from sentihop.core.threads import one_thread
from sentihop.models.base.family import family_of
from sentihop.models.bundle.reading import load_bundle
from sentihop.predict.family_scorer import FamilyScorer
from sentihop.studies.timing import hardware
from sentihop.training.storage import bundle_folder

SIZES = (16, 256, 768, 768)  # examples in each pass; the first only warms up
ENOUGH_SECONDS = 0.5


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
            settings = None if optional else scorer.bundle.model.settings.model_dump()
            rate = round(per_second(scorer, examples), 1)
            row = {"dataset": name, "variant": variant, "per_second": rate, "settings": settings}
            rows.append(row)
    write_json(Path(target), {"hardware": hardware(), "rows": rows})


def per_second(scorer: FamilyScorer, examples: list[Example]) -> float:
    """From raw text, on one thread. The best pass counts, since a busy machine only slows one."""
    rates, first = [], 0
    scorer.tokenizer(examples[: sum(SIZES)])  # a long stream has met most of its words
    with one_thread():
        for size in SIZES:
            part = examples[first : first + size] or examples[:size]  # new ones, if any are left
            start = perf_counter()
            scorer.predict(part)
            seconds, first = perf_counter() - start, first + size
            rates.append(len(part) / seconds)
            if seconds > ENOUGH_SECONDS and len(rates) > 1:
                break
    return max(rates[1:])
