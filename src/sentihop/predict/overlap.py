"""Saying what a model learned from, and warning if a labelled file has texts of that."""

from sentihop.display.wording import count, listed
from sentihop.predict.answers import Evaluation
from sentihop.predict.scorer import Scorer

UNRECORDED = "other datasets that its bundle does not name"


def learned_from(scorer: Scorer) -> list[str]:
    """The bundle's dataset comes first, and any pretrained model that it started from last."""
    bundle, settings = scorer.bundle, scorer.bundle.model.settings
    if bundle.texts:
        names = sorted(bundle.texts.datasets("train"), key=bundle.config.dataset.__ne__)
    else:
        names = [bundle.config.dataset, *[UNRECORDED] * scorer.reads_extra_data]
    base = getattr(settings, "pretrained", "").partition("@")[0]
    return [*names, f"the pretrained {base}"] if base else names


def training_note(scorer: Scorer) -> str:
    note = f"the model learned from {listed(learned_from(scorer))}"
    if scorer.bundle.texts:
        return note
    return f"{note}. Its bundle has no record of its texts, so any of these may be among them"


def overlap_warnings(evaluation: Evaluation) -> list[str]:
    if not evaluation.seen:
        return []
    total = count(sum(evaluation.seen.values()), "text")
    parts = listed(f"{amount:,} in {source}" for source, amount in evaluation.seen.items())
    return [
        f"the model has seen {total} of this file before ({parts}). Scores on those are higher "
        "than on new text, so take them out for a fair test"
    ]
